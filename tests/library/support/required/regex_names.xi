// What existing programs call in `xiom.regex`, with the types that they expect.
use xiom.regex;

fn has_regex_pattern_field(a: Regex) { let _: Str = a.pattern; }
fn has_regex_new(a: Str) { let _: Result[Regex, Str] = Regex.new(a); }
fn has_regex_is_match(a: Regex, b: Str) { let _: Bool = a.is_match(b); }
fn has_regex_find(a: Regex, b: Str) { let _: Option[Match] = a.find(b); }
fn has_regex_find_all(a: Regex, b: Str) { let _: Vec[Match] = a.find_all(b); }
fn has_regex_match_count(a: Regex, b: Str) { let _: Int = a.match_count(b); }
fn has_regex_captures(a: Regex, b: Str) { let _: Option[Captures] = a.captures(b); }
fn has_regex_replace(a: Regex, b: Str, c: Str) { let _: Str = a.replace(b, c); }
fn has_regex_replace_all(a: Regex, b: Str, c: Str) { let _: Str = a.replace_all(b, c); }
fn has_regex_split(a: Regex, b: Str) { let _: Vec[Str] = a.split(b); }
fn has_match_start_field(a: Match) { let _: Int = a.start; }
fn has_match_end_field(a: Match) { let _: Int = a.end; }
fn has_match_text_field(a: Match) { let _: Str = a.text; }
fn has_captures_groups_field(a: Captures) { let _: Vec[Option[Match]] = a.groups; }
fn has_captures_get(a: Captures, b: Int) { let _: Option[Match] = a.get(b); }
fn has_captures_get_named(a: Captures, b: Str) { let _: Option[Match] = a.get_named(b); }
fn has_captures_len(a: Captures) { let _: Int = a.len(); }
fn has_regex_escape(a: Str) { let _: Str = regex.regex_escape(a); }
fn has_is_valid_regex(a: Str) { let _: Bool = regex.is_valid_regex(a); }
fn has_regex_replace_all_too(a: Regex, b: Str, c: Str) { let _: Str = regex.regex_replace_all(a, b, c); }
fn has_regex_find_first_str(a: Regex, b: Str) { let _: Option[Str] = regex.regex_find_first_str(a, b); }
fn has_regex_split_too(a: Regex, b: Str) { let _: Vec[Str] = regex.regex_split(a, b); }
fn has_regex_count_matches(a: Regex, b: Str) { let _: Int = regex.regex_count_matches(a, b); }
fn has_regex_matches_all(a: Regex, b: Str) { let _: Vec[Match] = regex.regex_matches_all(a, b); }
fn has_regex_extract_groups(a: Regex, b: Str) { let _: Vec[Option[Str]] = regex.regex_extract_groups(a, b); }
fn has_regex_escape_literal(a: Str) { let _: Str = regex.regex_escape_literal(a); }
fn has_regex_is_valid(a: Str) { let _: Bool = regex.regex_is_valid(a); }

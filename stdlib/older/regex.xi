// Older spellings in `xiom.regex`.
module xiom.older.regex

use xiom.regex.Match;
use xiom.regex.Regex;

pub use xiom.regex.is_valid_regex as regex_is_valid;
pub use xiom.regex.regex_escape as regex_escape_literal;

/// The method `replace_all`.
pub fn regex_replace_all(regex: &Regex, text: Str, replacement: Str) -> Str
  ensures: !regex.is_match(text) => result == text
{
  regex.replace_all(text, replacement)
}

/// The text of the first match.
pub fn regex_find_first_str(regex: &Regex, text: Str) -> Option[Str]
  ensures: result.is_some() == regex.is_match(text)
{
  Some(regex.find(text)?.text)
}

/// The method `split`.
pub fn regex_split(regex: &Regex, text: Str) -> Vec[Str]
  ensures: result.len() == regex.match_count(text) + 1
{
  regex.split(text)
}

/// The method `match_count`.
pub fn regex_count_matches(regex: &Regex, text: Str) -> Int
  ensures: (result > 0) == regex.is_match(text)
{
  regex.match_count(text)
}

/// The method `find_all`.
pub fn regex_matches_all(regex: &Regex, text: Str) -> Vec[Match]
  ensures: result.len() == regex.match_count(text)
{
  regex.find_all(text)
}

/// The text of each group of the first match, or nothing if there is no match.
pub fn regex_extract_groups(regex: &Regex, text: Str) -> Vec[Option[Str]]
  ensures: result.is_empty() != regex.is_match(text)
{
  let groups = regex.captures(text).map_or([], |captures| captures.groups);
  groups.iter().map(|group| group.map(|found| found.text)).collect()
}

// Regular expressions with RE2's syntax. There are no Unicode classes, and `(?i)` is for ASCII.
//
// The leftmost match wins, and among those the one that a backtracking search would find first.
// A search takes time in proportion to the text's length times the pattern's. Offsets are bytes.
module xiom.regex

use xiom.regex.parser;
use xiom.regex.program.Direction;
use xiom.regex.program.Program;
use xiom.regex.program.UNSET;
use xiom.regex.search.Engine;
use xiom.regex.search.Search;

pub use xiom.older.regex.*;

/// A compiled pattern.
pub type Regex = { pattern: Str; engine: Engine; names: Map[Str, Int]; }

/// The bytes from `start` up to, but not including, `end`.
pub type Match = { start: Int; end: Int; text: Str; }

/// What each group matched. Group 0 is the whole match.
pub type Captures = { groups: Vec[Option[Match]]; names: Map[Str, Int]; }

/// Compiles `pattern`, or says what is wrong with it.
pub fn Regex.new(pattern: Str) -> Result[Regex, Str]
  ensures: result is Ok(regex) => regex.pattern == pattern
{
  let syntax = parser.parse(pattern)?;
  Ok(Regex{ pattern: pattern, engine: Engine.compile(&syntax)?, names: syntax.names })
}

/// The pattern.
pub fn Regex.to_str(&self) -> Str
  ensures: is_valid_regex(result)
{
  self.pattern
}

/// Whether the pattern matches anywhere in `text`.
pub fn Regex.is_match(&self, text: Str) -> Bool
  ensures: result == self.find(text).is_some()
{
  self.engine.is_match(text)
}

/// The first match.
pub fn Regex.find(&self, text: Str) -> Option[Match]
  ensures: result is Some(found) => found.text == text.slice(found.start, found.end)
{
  var search = Search.new();
  Some(match_at(text, search.advance(&self.engine, text)?))
}

/// The groups of the first match.
pub fn Regex.captures(&self, text: Str) -> Option[Captures]
  ensures: result is Some(groups) => groups.get(0).is_some()
{
  var search = Search.new();
  self.next_captures(&mut search, text)
}

/// Every match that does not overlap an earlier one, nor is empty and next to one.
pub fn Regex.find_all(&self, text: Str) -> Vec[Match]
  ensures: result.len() <= text.len() + 1
{
  var found = Vec[Match].new();
  var search = Search.new();
  while let Some(span) = search.advance(&self.engine, text) { found.push(match_at(text, span)); }
  found
}

/// The groups of each match that `find_all` gives.
pub fn Regex.captures_all(&self, text: Str) -> Vec[Captures]
  ensures: result.len() <= text.len() + 1
{
  var found = Vec[Captures].new();
  var search = Search.new();
  while let Some(captures) = self.next_captures(&mut search, text) { found.push(captures); }
  found
}

/// How many matches `find_all` gives.
pub fn Regex.match_count(&self, text: Str) -> Int
  ensures: result >= 0 && result <= text.len() + 1
{
  var count = 0;
  var search = Search.new();
  while search.advance(&self.engine, text).is_some() { count += 1; }
  count
}

/// The pieces of `text` between the matches, empty ones too.
pub fn Regex.split(&self, text: Str) -> Vec[Str]
  ensures: !result.is_empty()
{
  var pieces = Vec[Str].new();
  var start = 0;
  for found in self.find_all(text) {
    pieces.push(text.slice(start, found.start));
    start = found.end;
  }
  pieces.push(text.slice(start, text.len()));
  pieces
}

/// `text` with its first match replaced. `replacement` is taken literally.
pub fn Regex.replace(&self, text: Str, replacement: Str) -> Str
  ensures: result == text || self.is_match(text)
{
  match self.find(text) {
    Some(found) => text.slice(0, found.start) + replacement + text.slice(found.end, text.len()),
    None => text,
  }
}

/// `text` with every match replaced. `replacement` is taken literally.
pub fn Regex.replace_all(&self, text: Str, replacement: Str) -> Str
  ensures: !self.is_match(text) => result == text
{
  self.split(text).join(replacement)
}

/// `text` with every match replaced by `template`, as `Captures.expand` fills it in.
pub fn Regex.expand_all(&self, text: Str, template: Str) -> Str
  ensures: result == text || self.is_match(text)
{
  var expanded = "";
  var start = 0;
  for captures in self.captures_all(text) {
    let whole = captures.get(0).unwrap();
    expanded += text.slice(start, whole.start);
    expanded += captures.expand(template);
    start = whole.end;
  }
  expanded + text.slice(start, text.len())
}

fn Regex.next_captures(&self, search: &mut Search, text: Str) -> Option[Captures] {
  let span = search.advance(&self.engine, text)?;
  let slots = search.groups(&self.engine, text, span);
  var groups = Vec[Option[Match]].with_capacity(slots.len() / 2);
  for index in 0..slots.len() / 2 {
    let (start, end) = (slots[2 * index], slots[2 * index + 1]);
    groups.push(if end == UNSET { None } else { Some(match_at(text, (start, end))) });
  }
  Some(Captures{ groups: groups, names: self.names.clone() })
}

fn match_at(text: Str, span: (Int, Int)) -> Match {
  Match{ start: span.0, end: span.1, text: text.slice(span.0, span.1) }
}

/// The number of groups, with the whole match.
pub fn Captures.len(&self) -> Int
  ensures: result >= 1
{
  self.groups.len()
}

/// What a group matched, if it exists and took part.
pub fn Captures.get(&self, index: Int) -> Option[Match]
  ensures: result.is_some() => index >= 0 && index < self.len()
{
  self.groups.get(index)?
}

/// What the group written `(?P<name>…)` matched.
pub fn Captures.get_named(&self, name: Str) -> Option[Match]
  ensures: result.is_some() => self.names.contains_key(&name)
{
  self.get(self.names.get(&name)?)
}

/// `template` with `$1`, `$name`, `${1}` and `${name}` replaced by their groups, and `$$` by `$`.
/// A group that matched nothing gives nothing. A number ends at its last digit, as in `$1st`.
pub fn Captures.expand(&self, template: Str) -> Str
  ensures: result == template || template.contains("$")
{
  var expanded = "";
  var rest = template;
  while let Some((before, after)) = rest.split_once("$") {
    let (name, tail) = reference(after);
    expanded += before;
    if name.is_empty() {
      expanded += "$";
      rest = after.strip_prefix("$").unwrap_or(after);
      continue;
    }
    let found = match name.parse_int() { Ok(index) => self.get(index), _ => self.get_named(name) };
    if let Some(part) = found { expanded += part.text; }
    rest = tail;
  }
  expanded + rest
}

/// Splits what follows a `$` into the name or number of a group, and the rest.
fn reference(text: Str) -> (Str, Str) {
  if text.strip_prefix("{") is Some(inner) && inner.split_once("}") is Some(parts) { return parts; }
  let is_number = (text.byte_at(0) as Char).is_digit();
  var end = 0;
  while parser.is_word(text.byte_at(end))
    && (!is_number || (text.byte_at(end) as Char).is_digit())
  {
    end += 1;
  }
  (text.slice(0, end), text.slice(end, text.len()))
}

/// A pattern that matches exactly `text`.
pub fn regex_escape(text: Str) -> Str
  ensures: result.len() >= text.len()
{
  var pattern = "";
  for character in text {
    if "\\.+*?()|[]{}^$".contains(character.to_str()) { pattern += "\\"; }
    pattern.push(character);
  }
  pattern
}

/// Whether `Regex.new` takes `pattern`.
pub fn is_valid_regex(pattern: Str) -> Bool
  ensures: result == Regex.new(pattern).is_ok()
{
  parser.parse(pattern) is Ok(syntax) && Program.compile(&syntax, Direction.Forward).is_ok()
}

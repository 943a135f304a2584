// More methods of `Str` and `Char`.
module xiom.methods.text

use xiom.iter.sources.Items;
use xiom.iter.sources.OwnedItems;

/// The bytes, in order.
pub fn Str.bytes(&self) -> Items[UInt8]
  ensures: result.len() == self.len()
{
  self.as_bytes().iter()
}

/// Each character after the offset of its first byte.
pub fn Str.char_indices(&self) -> OwnedItems[(Int, Char)]
  ensures: result.len() == self.char_count()
{
  var pairs = Vec[(Int, Char)].new();
  var characters = self.chars();
  while characters.offset < self.len() {
    pairs.push((characters.offset, characters.next().unwrap()));
  }
  pairs.into_iter()
}

/// Removes the last character.
pub fn Str.pop(&mut self) -> Option[Char]
  ensures: result.is_some() == (self.len() < self.len()@pre)
{
  if self.is_empty() { return None; }
  var start = self.len() - 1;
  while start > 0 && start > self.len() - 4 && !self.is_char_boundary(start) { start -= 1; }
  let last = self.slice(start, self.len());
  let is_whole = last.char_count() == 1;
  *self = self.slice(0, if is_whole { start } else { self.len() - 1 });
  Some(if is_whole { last.char_at(0) } else { '\u{FFFD}' })
}

/// What comes before byte `middle`, and the rest.
pub fn Str.split_at(&self, middle: Int) -> (Str, Str)
  ensures: result.0.len() + result.1.len() == self.len()
{
  (self.slice(0, middle), self.slice(middle, self.len()))
}

/// The string without any number of `part` at either end.
pub fn Str.trim_matches(&self, part: Str) -> Str
  ensures: self.contains(result)
  ensures: !part.is_empty() => !result.ends_with(part)
{
  self.trim_start_matches(part).trim_end_matches(part)
}

/// Empties the string.
pub fn Str.clear(&mut self)
  ensures: self.is_empty()
{
  *self = "";
}

/// At most `count` pieces between occurrences of `separator`. The last has all the rest.
pub fn Str.splitn(&self, count: Int, separator: Str) -> Vec[Str]
  ensures: result.len() <= count.max(0)
{
  var pieces = Vec[Str].new();
  var rest = self.clone();
  while pieces.len() + 1 < count && rest.first_piece(separator) is Some((piece, after)) {
    pieces.push(piece);
    rest = after;
  }
  if count > 0 { pieces.push(rest); }
  pieces
}

/// As in `split`, an empty separator gives each byte.
fn Str.first_piece(&self, separator: Str) -> Option[(Str, Str)] {
  if !separator.is_empty() { return self.split_once(separator); }
  if self.len() > 1 { Some(self.split_at(1)) } else { None }
}

/// The string without any number of `prefix` at its start.
pub fn Str.trim_start_matches(&self, prefix: Str) -> Str
  ensures: self.ends_with(result) && (prefix.is_empty() || !result.starts_with(prefix))
{
  var rest = self.clone();
  while !prefix.is_empty() && rest.strip_prefix(prefix) is Some(shorter) { rest = shorter; }
  rest
}

/// The string without any number of `suffix` at its end.
pub fn Str.trim_end_matches(&self, suffix: Str) -> Str
  ensures: self.starts_with(result) && (suffix.is_empty() || !result.ends_with(suffix))
{
  var rest = self.clone();
  while !suffix.is_empty() && rest.strip_suffix(suffix) is Some(shorter) { rest = shorter; }
  rest
}

/// Whether the strings are equal but for the case of ASCII letters.
pub fn Str.eq_ignore_ascii_case(&self, other: Str) -> Bool
  ensures: result => self.len() == other.len()
{
  self.to_lowercase() == other.to_lowercase()
}

/// Whether every byte is below 128.
pub fn Str.is_ascii(&self) -> Bool
  ensures: result => self.char_count() == self.len()
{
  self.as_bytes().all(|byte| byte < 128)
}

/// Whether a character starts at byte `index`, or the string ends there.
pub fn Str.is_char_boundary(&self, index: Int) -> Bool
  ensures: index == 0 && self.is_ascii() || index == self.len() => result
{
  index >= 0 && index <= self.len() && self.byte_at(index) & 0xc0 != 0x80
}

/// The string with enough of `fill` in front to make `width` characters.
pub fn Str.pad_start(&self, width: Int, fill: Char) -> Str
  ensures: result.ends_with(*self)
{
  fill.to_str().repeat(width.saturating_sub(self.char_count())) + *self
}

/// The string with enough of `fill` after it to make `width` characters.
pub fn Str.pad_end(&self, width: Int, fill: Char) -> Str
  ensures: result.starts_with(*self)
{
  *self + fill.to_str().repeat(width.saturating_sub(self.char_count()))
}

/// Whether this is `0` to `9`.
pub fn Char.is_ascii_digit(&self) -> Bool
  ensures: result == self.to_digit(10).is_some()
{
  self.is_digit()
}

/// Whether this is `0` to `9`.
pub fn Char.is_numeric(&self) -> Bool
  ensures: result == self.to_digit(10).is_some()
{
  self.is_digit()
}

/// Whether this is a hexadecimal digit.
pub fn Char.is_ascii_hexdigit(&self) -> Bool
  ensures: result == (*self is '0'..='9' | 'a'..='f' | 'A'..='F')
{
  self.to_digit(16).is_some()
}

/// Whether this is one of ASCII's control characters.
pub fn Char.is_control(&self) -> Bool
  ensures: result => self.is_ascii() && !self.is_ascii_graphic()
{
  *self < ' ' || *self == '\x7f'
}

/// Whether this is ASCII, and leaves a mark.
pub fn Char.is_ascii_graphic(&self) -> Bool
  ensures: result == (self.is_ascii() && !self.is_control() && *self != ' ')
{
  *self > ' ' && *self <= '~'
}

/// Whether this is ASCII, leaves a mark, and is no letter or digit.
pub fn Char.is_punctuation(&self) -> Bool
  ensures: result => self.is_ascii() && !self.is_whitespace() && self.to_digit(36).is_none()
{
  self.is_ascii_graphic() && !self.is_alphanumeric()
}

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

/// The pieces of `split`, last first.
pub fn Str.rsplit(&self, separator: Str) -> Vec[Str]
  ensures: !separator.is_empty() => !result.is_empty()
{
  self.rsplitn(Int.max_value(), separator)
}

/// Like `splitn`, from the end.
pub fn Str.rsplitn(&self, count: Int, separator: Str) -> Vec[Str]
  ensures: result.len() <= count.max(0)
{
  var pieces = Vec[Str].new();
  var rest = self.clone();
  while pieces.len() + 1 < count && rest.last_piece(separator) is Some((before, piece)) {
    pieces.push(piece);
    rest = before;
  }
  if count > 0 { pieces.push(rest); }
  pieces
}

fn Str.last_piece(&self, separator: Str) -> Option[(Str, Str)] {
  if !separator.is_empty() { return self.rsplit_once(separator); }
  if self.len() > 1 { Some(self.split_at(self.len() - 1)) } else { None }
}

/// Like `split`, without a last piece that is empty.
pub fn Str.split_terminator(&self, separator: Str) -> Vec[Str]
  ensures: self.is_empty() => result.is_empty()
{
  var pieces = self.split(separator);
  if pieces.last() == Some("") { pieces.pop(); }
  pieces
}

/// Where each occurrence of `part` starts, and `part`. They do not overlap, and none is empty.
pub fn Str.match_indices(&self, part: Str) -> OwnedItems[(Int, Str)]
  ensures: result.len() * part.len() <= self.len()
{
  var found = Vec[(Int, Str)].new();
  var next = 0;
  while !part.is_empty() && self.find_from(part, next) is Some(start) {
    found.push((start, part));
    next = start + part.len();
  }
  found.into_iter()
}

/// Like `replace`, for only the first `count` occurrences.
pub fn Str.replacen(&self, old: Str, new: Str, count: Int) -> Str
  ensures: count <= 0 || old.is_empty() => result == *self
{
  if count <= 0 || old.is_empty() { return *self; }
  self.splitn(count.saturating_add(1), old).join(new)
}

/// Keeps only the first `length` bytes.
pub fn Str.truncate(&mut self, length: Int)
  ensures: self.len() == length.clamp(0, self.len()@pre)
{
  *self = self.slice(0, length);
}

/// Puts `text` before byte `index`.
pub fn Str.insert_str(&mut self, index: Int, text: Str)
  requires: self.is_char_boundary(index)
{
  *self = self.slice(0, index) + text + self.slice(index, self.len());
}

/// Puts `character` before byte `index`.
pub fn Str.insert(&mut self, index: Int, character: Char)
  requires: self.is_char_boundary(index)
{
  self.insert_str(index, character.to_str());
}

/// Takes out the character that starts at byte `index`.
pub fn Str.remove(&mut self, index: Int) -> Char
  requires: index < self.len() && self.is_char_boundary(index)
{
  var rest = self.slice(index, self.len()).chars();
  let character = rest.next().unwrap();
  *self = self.slice(0, index) + self.slice(index + rest.offset, self.len());
  character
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

/// Whether the characters are equal but for the case of an ASCII letter.
pub fn Char.eq_ignore_ascii_case(&self, other: Char) -> Bool
  ensures: *self == other => result
{
  self.to_lowercase() == other.to_lowercase()
}

/// The digit for `number` in `radix`, in lower case.
pub fn Char.from_digit(number: Int, radix: Int) -> Option[Char]
  ensures: result is Some(digit) => digit.to_digit(radix) == Some(number)
{
  if number < 0 || number >= radix || radix < 2 || radix > 36 { return None; }
  Some(number.to_str_radix(radix).char_at(0))
}

/// The character with this code, if there is one.
pub fn Char.from_u32(code: Int) -> Option[Char]
  ensures: result is Some(character) => character as Int == code
{
  if code as Char as Int == code { Some(code as Char) } else { None }
}

// Searching, cutting and rewriting strings. Offsets are bytes; case and blanks are ASCII's.
module xiom.prelude.search

use runtime.runs.EACH_BYTE;
use runtime.runs.find_byte;
use runtime.runs.find_bytes;
use runtime.runs.same_bytes;

/// Whether the string begins with `prefix`.
pub fn Str.starts_with(&self, prefix: Str) -> Bool
  ensures: result => prefix.len() <= self.len()
{
  self.has_at(0, prefix)
}

/// Whether the string ends with `suffix`.
pub fn Str.ends_with(&self, suffix: Str) -> Bool
  ensures: result => suffix.len() <= self.len()
{
  self.has_at(self.length - suffix.length, suffix)
}

#[unsafe_direct]
fn Str.has_at(&self, offset: Int, part: Str) -> Bool {
  if offset < 0 || part.length > self.length - offset { return false; }
  unsafe { same_bytes(self.bytes + offset, part.bytes, part.length) }
}

/// Whether `part` occurs in the string.
#[inline]
pub fn Str.contains(&self, part: Str) -> Bool
  ensures: result => part.len() <= self.len()
  ensures: part.is_empty() => result
{
  self.find_from(part, 0).is_some()
}

/// Where `part` first occurs.
pub fn Str.find(&self, part: Str) -> Option[Int]
  ensures: result is Some(offset) => self.has_at(offset, part)
{
  self.find_from(part, 0)
}

/// Where `part` first occurs at or after `start`.
#[unsafe_direct] #[inline]
pub fn Str.find_from(&self, part: Str, start: Int) -> Option[Int]
  ensures: result is Some(offset) => offset >= start && self.has_at(offset, part)
{
  if start as UInt > self.length as UInt { return None; }
  if part.length == 0 { return Some(start); }
  unsafe {
    let (rest, length) = (self.bytes + start, self.length - start);
    let offset = if part.length == 1 {
      find_byte(rest, *part.bytes, length)
    } else {
      find_bytes(rest, length, part.bytes, part.length)
    };
    if offset as UInt < length as UInt { Some(start + offset) } else { None }
  }
}

/// Where `part` last occurs.
pub fn Str.rfind(&self, part: Str) -> Option[Int]
  ensures: result.is_some() == self.contains(part)
{
  var offset = self.length - part.length;
  if part.is_empty() { return Some(offset); }
  let (first, last) = (part.byte_at(0), part.byte_at(part.length - 1));
  var compared = 0;
  while offset >= 0 {
    if (self.byte_at(offset) ^ first | self.byte_at(offset + part.length - 1) ^ last) == 0 {
      if self.has_at(offset, part) { return Some(offset); }
      compared += part.length;
      // Searching the reversed text keeps the time linear where too many places look alike.
      if compared > 64 * self.length {
        return Some(self.length - part.length - self.reversed().find(part.reversed())?);
      }
    }
    offset -= 1;
  }
  None
}

#[cold]
fn Str.reversed(&self) -> Str {
  var bytes = self.as_bytes().to_vec();
  bytes.reverse();
  Str.from_utf8(&bytes)
}

/// What follows `prefix`, if the string begins with it.
pub fn Str.strip_prefix(&self, prefix: Str) -> Option[Str]
  ensures: result is Some(rest) => rest.len() == self.len() - prefix.len()
{
  if self.starts_with(prefix) { Some(self.slice(prefix.length, self.length)) } else { None }
}

/// What comes before `suffix`, if the string ends with it.
pub fn Str.strip_suffix(&self, suffix: Str) -> Option[Str]
  ensures: result is Some(rest) => rest.len() == self.len() - suffix.len()
{
  if self.ends_with(suffix) { Some(self.slice(0, self.length - suffix.length)) } else { None }
}

/// The pieces between the occurrences of `separator`, empty ones too. An empty separator gives
/// each byte.
pub fn Str.split(&self, separator: Str) -> Vec[Str]
  ensures: result.join(separator) == *self
{
  var pieces = Vec[Str].new();
  var start = 0;
  if separator.is_empty() {
    while start < self.length - 1 {
      pieces.push(self.slice(start, start + 1));
      start += 1;
    }
  } else {
    while let Some(end) = self.find_from(separator, start) {
      pieces.push(self.slice(start, end));
      start = end + separator.length;
    }
  }
  pieces.push(self.slice(start, self.length));
  pieces
}

/// What comes before and after the first `separator`.
pub fn Str.split_once(&self, separator: Str) -> Option[(Str, Str)]
  ensures: result is Some((before, after))
    => before.len() + separator.len() + after.len() == self.len()
{
  let offset = self.find(separator)?;
  Some((self.slice(0, offset), self.slice(offset + separator.length, self.length)))
}

/// What comes before and after the last `separator`.
pub fn Str.rsplit_once(&self, separator: Str) -> Option[(Str, Str)]
  ensures: result is Some((before, after))
    => before.len() + separator.len() + after.len() == self.len()
{
  let offset = self.rfind(separator)?;
  Some((self.slice(0, offset), self.slice(offset + separator.length, self.length)))
}

/// The words between blanks.
pub fn Str.split_whitespace(&self) -> Vec[Str]
  ensures: result.none(|word| word.is_empty())
{
  var words = Vec[Str].new();
  var start = 0;
  while start < self.length {
    let end = self.next_blank(start);
    if start < end { words.push(self.slice(start, end)); }
    start = end + 1;
  }
  words
}

/// The first blank from `offset` on, or else the end. It passes over eight bytes at a time.
#[unsafe_direct] #[inline]
fn Str.next_blank(&self, offset: Int) -> Int {
  while offset + 8 <= self.length {
    let word = unsafe { *((self.bytes + offset) as *UInt64) };
    let below_33 = (word - 33 * EACH_BYTE) & ~word & EACH_BYTE << 7;
    if below_33 != 0 {
      offset += below_33.trailing_zeros() >> 3;
      break;
    }
    offset += 8;
  }
  while offset < self.length && !is_blank(self.byte_at(offset)) { offset += 1; }
  offset
}

/// The lines, without their LF or CRLF.
pub fn Str.lines(&self) -> Vec[Str]
  ensures: result.is_empty() == self.is_empty()
{
  var pieces = Vec[Str].new();
  var start = 0;
  while start < self.length {
    let end = self.find_from("\n", start).unwrap_or(self.length);
    pieces.push(self.slice(start, if self.byte_at(end - 1) == 13 { end - 1 } else { end }));
    start = end + 1;
  }
  pieces
}

fn is_blank(byte: Int) -> Bool { byte == 32 || (byte >= 9 && byte <= 13) }

/// The string without blanks at either end.
pub fn Str.trim(&self) -> Str
  ensures: !is_blank(result.byte_at(0)) && !is_blank(result.byte_at(result.len() - 1))
{
  self.trim_start().trim_end()
}

/// The string without blanks at its start.
pub fn Str.trim_start(&self) -> Str
  ensures: self.ends_with(result) && !is_blank(result.byte_at(0))
{
  var start = 0;
  while is_blank(self.byte_at(start)) { start += 1; }
  self.slice(start, self.length)
}

/// The string without blanks at its end.
pub fn Str.trim_end(&self) -> Str
  ensures: self.starts_with(result) && !is_blank(result.byte_at(result.len() - 1))
{
  var end = self.length;
  while is_blank(self.byte_at(end - 1)) { end -= 1; }
  self.slice(0, end)
}

/// The string with each `old` replaced by `new`. An empty `old` changes nothing.
pub fn Str.replace(&self, old: Str, new: Str) -> Str
  ensures: self.contains(old) || result == *self
{
  if old.is_empty() { return self.clone(); }
  var text = "";
  var start = 0;
  while let Some(end) = self.find_from(old, start) {
    text += self.slice(start, end);
    text += new;
    start = end + old.length;
  }
  text + self.slice(start, self.length)
}

/// The string `count` times over.
#[unsafe_direct]
pub fn Str.repeat(&self, count: Int) -> Str
  ensures: result.len() == self.len() * count.max(0)
{
  if count <= 0 || self.is_empty() { return ""; }
  unsafe {
    let text = Str.unwritten(self.len().saturating_mul(count));
    @byte_copy(text.bytes, self.bytes, self.length);
    var done = self.length;
    while done < text.length {
      let step = done.min(text.length - done);
      @byte_copy(text.bytes + done, text.bytes, step);
      done += step;
    }
    text
  }
}

/// The string with its ASCII letters in lower case.
pub fn Str.to_lowercase(&self) -> Str
  ensures: result.len() == self.len()
{
  self.flip_case(65)
}

/// The string with its ASCII letters in upper case.
pub fn Str.to_uppercase(&self) -> Str
  ensures: result.len() == self.len()
{
  self.flip_case(97)
}

#[unsafe_direct]
fn Str.flip_case(&self, first_letter: UInt8) -> Str {
  unsafe {
    let text = Str.unwritten(self.length);
    for index in 0..self.length {
      let byte = self.bytes[index];
      text.bytes[index] = byte ^ (((byte - first_letter < 26) as UInt8) << 5);
    }
    text
  }
}

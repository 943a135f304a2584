// Characters, and how strings hold them as UTF-8. The classes of characters are ASCII's.
module xiom.prelude.character

use runtime.hashing;
use runtime.panics;

/// The characters of a string, in order.
#[opaque]
pub type Chars = { source: Str; offset: Int; }

const REPLACEMENT: Char = '\u{FFFD}';
/// A string of one of these needs no memory of its own.
const PRINTABLE: Str = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
const HIGH_BITS: UInt64 = 0x8080808080808080;

/// Whether this is `0` to `9`.
pub fn Char.is_digit(&self) -> Bool
  ensures: result == self.to_digit(10).is_some()
{
  *self is '0'..='9'
}

/// Whether this is `a` to `z`.
pub fn Char.is_lowercase(&self) -> Bool
  ensures: result == (self.to_uppercase() != *self)
{
  *self >= 'a' && *self <= 'z'
}

/// Whether this is `A` to `Z`.
pub fn Char.is_uppercase(&self) -> Bool
  ensures: result == (self.to_lowercase() != *self)
{
  *self >= 'A' && *self <= 'Z'
}

/// Whether this is a letter.
pub fn Char.is_alphabetic(&self) -> Bool
  ensures: result == (self.to_lowercase() != self.to_uppercase())
{
  self.is_lowercase() || self.is_uppercase()
}

/// Whether this is a letter or a digit.
pub fn Char.is_alphanumeric(&self) -> Bool
  ensures: result == self.to_digit(36).is_some()
{
  self.is_alphabetic() || self.is_digit()
}

/// Whether this is a space, a tab, or a line or page break.
pub fn Char.is_whitespace(&self) -> Bool
  ensures: result => *self <= ' '
{
  *self == ' ' || (*self >= '\t' && *self <= '\r')
}

/// Whether this is below U+0080.
pub fn Char.is_ascii(&self) -> Bool
  ensures: result == (self.len_utf8() == 1)
{
  (*self as Int) < 128
}

/// The letter in lower case. Any other character is unchanged.
pub fn Char.to_lowercase(&self) -> Char
  ensures: !result.is_uppercase()
{
  if self.is_uppercase() { (*self as Int + 32) as Char } else { *self }
}

/// The letter in upper case. Any other character is unchanged.
pub fn Char.to_uppercase(&self) -> Char
  ensures: !result.is_lowercase()
{
  if self.is_lowercase() { (*self as Int - 32) as Char } else { *self }
}

/// The value as a digit in `radix`, which is 2 to 36.
#[inline]
pub fn Char.to_digit(&self, radix: Int) -> Option[Int]
  ensures: result.unwrap_or(0) < radix.max(1)
{
  // No branch depends on the kind of digit, which is hard to foresee.
  let (digit, letter) = ((*self as Int - 48) as UInt, ((*self as Int | 32) - 97) as UInt);
  let value = (letter.min(26) + 10).min(digit | -((digit > 9) as UInt)) as Int;
  if value < radix && radix >= 2 && radix <= 36 { Some(value) } else { None }
}

/// How many bytes the character takes in a string.
pub fn Char.len_utf8(&self) -> Int
  ensures: result is 1..=4
{
  let code = *self as Int;
  if code < 0x80 { 1 } elif code < 0x800 { 2 } elif code < 0x10000 { 3 } else { 4 }
}

/// A string of this one character.
#[inline]
pub fn Char.to_str(&self) -> Str
  ensures: result.len() == self.len_utf8()
{
  let offset = *self as Int - ' ' as Int;
  if offset >= 0 && offset < PRINTABLE.len() {
    PRINTABLE.slice(offset, offset + 1)
  } else {
    self.encoded()
  }
}

#[unsafe_direct]
fn Char.encoded(&self) -> Str {
  let length = self.len_utf8();
  var code = *self as Int;
  unsafe {
    let text = Str.unwritten(length);
    for step in 1..length {
      text.bytes[length - step] = (0x80 | code & 0x3f) as UInt8;
      code >>= 6;
    }
    text.bytes[0] = (if length == 1 { code } else { 0xf00 >> length | code }) as UInt8;
    text
  }
}

/// A hash of the code point.
pub fn Char.hash(&self) -> UInt64
  ensures: result == (*self as UInt32).hash()
{
  hashing.hash_word(*self as UInt64)
}

/// The character that starts at byte `index`: U+FFFD for a bad sequence, and NUL past the end.
#[inline]
pub fn Str.char_at(&self, index: Int) -> Char
  ensures: result.is_ascii() == (self.byte_at(index) < 128)
{
  let first = self.byte_at(index);
  if first < 0x80 { first as Char } else { decode_any(self.as_bytes(), index).0 }
}

/// The code point that `text[at]` reads. Panics if there is no such byte.
#[inline]
pub fn Str.index(&self, at: Int) -> Int
  ensures: result is 0..=0x10ffff
{
  if at as UInt >= self.length as UInt { panics.panic_index(at, self.length); }
  self.char_at(at) as Int
}

/// The character at `index`, whose first byte is not ASCII, and its length. A bad sequence has 1.
#[unsafe_direct] #[inline]
fn decode_wide(bytes: Slice[UInt8], index: Int) -> (Char, Int) {
  if index + 4 <= bytes.length {
    let word = unsafe { *((bytes.data + index) as *UInt32) } as Int;
    if word & 0xc0e0 == 0x80c0 && word & 0x1e != 0 {
      return (((word & 0x1f) << 6 | word >> 8 & 0x3f) as Char, 2);
    }
    let code = (word & 0xf) << 12 | word >> 2 & 0xfc0 | word >> 16 & 0x3f;
    if word & 0xc0c0f0 == 0x8080e0 && code is 0x800..0xd800 { return (code as Char, 3); }
  }
  decode_any(bytes, index)
}

#[cold]
fn decode_any(bytes: Slice[UInt8], index: Int) -> (Char, Int) {
  let first = bytes[index] as Int;
  let length = wide_length(bytes, index);
  if length == 0 { return (REPLACEMENT, 1); }
  var code = first & 0x7f >> length;
  for step in 1..length { code = code << 6 | bytes[index + step] as Int & 0x3f; }
  (code as Char, length)
}

/// The length of the sequence at `index`, whose first byte is not ASCII, or 0 if it is a bad one.
#[unsafe_direct] #[inline]
fn wide_length(bytes: Slice[UInt8], index: Int) -> Int {
  let left = bytes.length - index;
  unsafe {
    let at = bytes.data + index;
    if left < 2 || at[1] & 0xc0 != 0x80 { return 0; }
    if at[0] < 0xe0 { return if at[0] >= 0xc2 { 2 } else { 0 }; }
    if left < 3 || at[2] & 0xc0 != 0x80 { return 0; }
    // The first two bytes tell an overlong form, a surrogate, and what is past U+10FFFF.
    let start = at[0] as Int << 8 | at[1] as Int;
    if start < 0xf000 { return if start >= 0xe0a0 && start & 0xffe0 != 0xeda0 { 3 } else { 0 }; }
    if left >= 4 && at[3] & 0xc0 == 0x80 && start >= 0xf090 && start < 0xf490 { 4 } else { 0 }
  }
}

/// Where the first byte is that is not part of valid UTF-8.
#[unsafe_direct]
pub fn Str.find_invalid_utf8(&self) -> Option[Int]
  ensures: result is Some(index) => self.byte_at(index) >= 128
{
  var index = 0;
  while index < self.length {
    if self.byte_at(index) < 0x80 {
      index = self.after_ascii(index);
    } else {
      let length = wide_length(self.as_bytes(), index);
      if length == 0 { return Some(index); }
      index += length;
    }
  }
  None
}

/// Where the run of ASCII that starts at `index` ends.
#[unsafe_direct] #[inline]
fn Str.after_ascii(&self, index: Int) -> Int {
  while index + 16 <= self.length {
    let words = unsafe { *((self.bytes + index) as *(UInt64, UInt64)) };
    if words.0 & HIGH_BITS != 0 { return index + ((words.0 & HIGH_BITS).trailing_zeros() >> 3); }
    if words.1 & HIGH_BITS != 0 {
      return index + 8 + ((words.1 & HIGH_BITS).trailing_zeros() >> 3);
    }
    index += 16;
  }
  while index < self.length && self.byte_at(index) < 0x80 { index += 1; }
  index
}

/// The number of characters.
pub fn Str.char_count(&self) -> Int
  ensures: result <= self.len() && 4 * result >= self.len()
{
  var count = self.length;
  var index = self.after_ascii(0);
  while index < self.length {
    let length = wide_length(self.as_bytes(), index).max(1);
    count -= length - 1;
    index = self.after_ascii(index + length);
  }
  count
}

/// The characters, in order.
pub fn Str.chars(&self) -> Chars
  ensures: result.count() == self.char_count()
{
  Chars{ source: self.clone(), offset: 0 }
}

/// What `for` visits.
pub fn Str.elements(&self) -> Chars
  ensures: result.count() == self.char_count()
{
  self.chars()
}

/// The next character.
#[unsafe_direct] #[inline]
pub fn Chars.next(&mut self) -> Option[Char]
  ensures: result.is_some() == (self.offset > self.offset@pre)
{
  if self.offset >= self.source.len() { return None; }
  let first = unsafe { self.source.bytes[self.offset] };
  self.offset += 1;
  if first < 0x80 { return Some(first as Char); }
  let (character, length) = decode_wide(self.source.as_bytes(), self.offset - 1);
  self.offset += length - 1;
  Some(character)
}

/// How many characters remain.
#[consumes]
pub fn Chars.count(self) -> Int
  ensures: result >= 0 && result <= (self.source.len() - self.offset)@pre
{
  self.source.slice(self.offset, self.source.len()).char_count()
}

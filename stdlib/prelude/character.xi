// Characters, and how strings hold them as UTF-8. The classes of characters are ASCII's.
module xiom.prelude.character

use runtime.hashing;
use runtime.panics;

/// The characters of a string, in order.
#[opaque]
pub type Chars = { source: Str; offset: Int; }

const REPLACEMENT: Char = '\u{FFFD}';

/// Whether this is `0` to `9`.
pub fn Char.is_digit(&self) -> Bool { *self >= '0' && *self <= '9' }

/// Whether this is `a` to `z`.
pub fn Char.is_lowercase(&self) -> Bool { *self >= 'a' && *self <= 'z' }

/// Whether this is `A` to `Z`.
pub fn Char.is_uppercase(&self) -> Bool { *self >= 'A' && *self <= 'Z' }

/// Whether this is a letter.
pub fn Char.is_alphabetic(&self) -> Bool { self.is_lowercase() || self.is_uppercase() }

/// Whether this is a letter or a digit.
pub fn Char.is_alphanumeric(&self) -> Bool { self.is_alphabetic() || self.is_digit() }

/// Whether this is a space, a tab, or a line or page break.
pub fn Char.is_whitespace(&self) -> Bool { *self == ' ' || (*self >= '\t' && *self <= '\r') }

/// Whether this is below U+0080.
pub fn Char.is_ascii(&self) -> Bool { (*self as Int) < 128 }

/// The letter in lower case. Any other character is unchanged.
pub fn Char.to_lowercase(&self) -> Char {
  if self.is_uppercase() { (*self as Int + 32) as Char } else { *self }
}

/// The letter in upper case. Any other character is unchanged.
pub fn Char.to_uppercase(&self) -> Char {
  if self.is_lowercase() { (*self as Int - 32) as Char } else { *self }
}

/// The value as a digit in `radix`, which is 2 to 36.
pub fn Char.to_digit(&self, radix: Int) -> Option[Int] {
  let code = *self as Int;
  let value = if self.is_digit() {
    code - 48
  } elif self.is_alphabetic() {
    (code | 32) - 87
  } else {
    36
  };
  if value < radix && radix >= 2 && radix <= 36 { Some(value) } else { None }
}

/// How many bytes the character takes in a string.
pub fn Char.len_utf8(&self) -> Int {
  let code = *self as Int;
  if code < 0x80 { 1 } elif code < 0x800 { 2 } elif code < 0x10000 { 3 } else { 4 }
}

/// A string of this one character.
#[unsafe_direct]
pub fn Char.to_str(&self) -> Str {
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
pub fn Char.hash(&self) -> UInt64 { hashing.hash_word(*self as UInt64) }

/// The character that starts at byte `index`: U+FFFD for a bad sequence, and NUL past the end.
#[inline]
pub fn Str.char_at(&self, index: Int) -> Char {
  let first = self.byte_at(index);
  if first < 0x80 { first as Char } else { self.decode_wide(index).0 }
}

/// The code point that `text[at]` reads. Panics if there is no such byte.
#[inline]
pub fn Str.index(&self, at: Int) -> Int {
  if at as UInt >= self.length as UInt { panics.panic_index(at, self.length); }
  self.char_at(at) as Int
}

/// The character at `index`, whose first byte is not ASCII, and its length. A bad sequence has 1.
fn Str.decode_wide(&self, index: Int) -> (Char, Int) {
  let first = self.byte_at(index);
  if first < 0xc2 || first > 0xf4 { return (REPLACEMENT, 1); }
  let length = if first < 0xe0 { 2 } elif first < 0xf0 { 3 } else { 4 };
  var code = first & 0x7f >> length;
  for step in 1..length {
    let byte = self.byte_at(index + step);
    if byte & 0xc0 != 0x80 { return (REPLACEMENT, 1); }
    code = code << 6 | byte & 0x3f;
  }
  let character = code as Char;
  if character as Int == code && character.len_utf8() == length {
    (character, length)
  } else {
    (REPLACEMENT, 1)
  }
}

/// Where the first byte is that is not part of valid UTF-8.
#[unsafe_direct]
pub fn Str.find_invalid_utf8(&self) -> Option[Int] {
  var index = 0;
  while index < self.length {
    if index + 8 <= self.length
      && unsafe { *((self.bytes + index) as *UInt64) } & 0x8080808080808080 == 0
    {
      index += 8;
    } elif self.byte_at(index) < 0x80 {
      index += 1;
    } else {
      let length = self.decode_wide(index).1;
      if length == 1 { return Some(index); }
      index += length;
    }
  }
  None
}

/// The number of characters.
pub fn Str.char_count(&self) -> Int {
  var count = 0;
  for _ in self.chars() { count += 1; }
  count
}

/// The characters, in order.
pub fn Str.chars(&self) -> Chars { Chars{ source: self.clone(), offset: 0 } }

/// What `for` visits.
pub fn Str.elements(&self) -> Chars { self.chars() }

/// The next character.
#[inline]
pub fn Chars.next(&mut self) -> Option[Char] {
  if self.offset >= self.source.len() { return None; }
  let first = self.source.byte_at(self.offset);
  if first < 0x80 {
    self.offset += 1;
    return Some(first as Char);
  }
  let (character, length) = self.source.decode_wide(self.offset);
  self.offset += length;
  Some(character)
}

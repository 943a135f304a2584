// Integers as text, and text as integers.
module xiom.prelude.digits

/// The digits of every radix up to 36.
pub const DIGITS: Str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// The number in decimal.
#[inline]
pub fn Integer.to_str(&self) -> Str
  ensures: result.starts_with("-") == (*self < 0)
{
  if *self < 0 { decimal(0 - *self as UInt64, true) } else { decimal(*self as UInt64, false) }
}

/// The bits in lower-case hexadecimal, with no prefix, and zeros in front up to `width` digits.
#[unsafe_direct]
pub fn Integer.to_hex(&self, width: Int) -> Str
  ensures: result.len() >= width.max(1)
{
  let count = (sizeof[Self]() * 8 - self.leading_zeros() + 3) / 4;
  unsafe {
    let text = Str.unwritten(count.max(width).max(1));
    for place in 0..text.length {
      let digit = if place < count { (*self >> (4 * place) as Self) as Int & 15 } else { 0 };
      text.bytes[text.length - 1 - place] = DIGITS.bytes[digit];
    }
    text
  }
}

#[unsafe_direct]
fn decimal(magnitude: UInt64, negative: Bool) -> Str {
  unsafe {
    var text = Str.unwritten(if magnitude < 10000000 { 8 } else { 24 });
    let start = write_digits(text.bytes, text.length, magnitude);
    start_at(&mut text, start, negative);
    text
  }
}

/// Writes `magnitude` backwards from `end`, eight digits at a time, and gives the offset of its first.
#[unsafe_direct] #[inline]
pub unchecked fn write_digits(bytes: *UInt8, end: Int, magnitude: UInt64) -> Int
  ensures: result < end@pre && result >= end@pre - 20
{
  loop {
    let eight = eight_digits(magnitude % 100_000_000);
    end -= 8;
    unsafe { *((bytes + end) as *UInt64) = eight | 0x3030303030303030; }
    if magnitude < 100_000_000 { return end + ((eight | 1 << 56).trailing_zeros() >> 3); }
    magnitude /= 100_000_000;
  }
}

/// A digit in each byte. Each step divides every part of the word at once, by multiplying.
#[inline]
fn eight_digits(number: UInt64) -> UInt64 {
  let fours = number / 10000 | number % 10000 << 32;
  let hundreds = fours * 10486 >> 20 & 0x7f_0000007f;
  let twos = hundreds | fours - hundreds * 100 << 16;
  let tens = twos * 103 >> 10 & 0x000f_000f_000f_000f;
  tens | twos - tens * 10 << 8
}

/// Leaves out the bytes before `start`, but for one that becomes a minus sign.
#[unsafe_direct] #[inline]
pub unchecked fn start_at(text: &mut Str, start: Int, negative: Bool)
  ensures: text.length == text.length@pre - start + negative as Int
{
  unsafe {
    if negative { text.bytes[start - 1] = 45; }
    text.bytes = text.bytes + (start - negative as Int);
  }
  text.length -= start - negative as Int;
}

/// `true` or `false`.
pub fn Bool.to_str(&self) -> Str
  ensures: (result == "true") == *self
{
  if *self { "true" } else { "false" }
}

/// The string as a decimal integer, with an optional sign and no blanks.
pub fn Str.parse_int(&self) -> Result[Int, Str]
  ensures: result is Ok(value) => value >= 0 || self.starts_with("-")
{
  // Up to 18 plain digits, the usual case, cannot overflow.
  if self.is_empty() || self.len() > 18 { return self.parse_int_radix(10); }
  var value = 0;
  for byte in self.as_bytes() {
    if byte - 48 > 9 { return self.parse_int_radix(10); }
    value = value * 10 + (byte as Int - 48);
  }
  Ok(value)
}

/// The string as an integer in `radix`, which is 2 to 36.
pub fn Str.parse_int_radix(&self, radix: Int) -> Result[Int, Str]
  ensures: result is Ok(value) => value >= 0 || self.starts_with("-")
{
  Int.from_str_radix(*self, radix)
}

/// The number that `text` spells in `radix`, which is 2 to 36, after any sign.
pub fn Integer.from_str_radix(text: Str, radix: Int) -> Result[Self, Str]
  ensures: result is Ok(value) => value >= 0 || text.starts_with("-")
{
  if radix < 2 || radix > 36 { return Err("invalid radix"); }
  if text.is_empty() { return Err("empty string"); }
  let is_negative = text.byte_at(0) == 45;
  let start = (is_negative || text.byte_at(0) == 43) as Int;
  if start == text.len() { return Err("no digits found"); }
  var value: Self = 0;
  for index in start..text.len() {
    let character = text.byte_at(index) as Char;
    let digit = character.to_digit(radix).ok_or("invalid character in integer string")? as Self;
    let moved = value.checked_mul(radix as Self).ok_or("integer overflow")?;
    let next = if is_negative { moved.checked_sub(digit) } else { moved.checked_add(digit) };
    value = next.ok_or("integer overflow")?;
  }
  Ok(value)
}

// Integers as text, and text as integers.
module xiom.prelude.digits

/// The number in decimal.
#[inline]
pub fn Integer.to_str(&self) -> Str {
  if *self < 0 { decimal(0 - *self as UInt64, true) } else { decimal(*self as UInt64, false) }
}

/// The bits in lower-case hexadecimal, with no prefix, and zeros in front up to `width` digits.
pub fn Integer.to_hex(&self, width: Int) -> Str {
  let count = ((sizeof[Self]() * 8 - self.leading_zeros() + 3) / 4).max(1);
  var text = "0".repeat(width - count);
  for step in 0..count {
    let digit = (*self >> (4 * (count - 1 - step)) as Self) as Int & 15;
    text += "0123456789abcdef".slice(digit, digit + 1);
  }
  text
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

/// Writes `magnitude` backwards from `end`, and gives the offset of its first digit.
#[unsafe_direct] #[inline]
pub unchecked fn write_digits(bytes: *UInt8, end: Int, magnitude: UInt64) -> Int {
  var start = end;
  unsafe {
    while magnitude >= 100 {
      let pair = (magnitude % 100) as UInt32;
      let tens = (pair * 103) >> 10;
      magnitude /= 100;
      start -= 2;
      *((bytes + start) as *UInt16) = (0x3030 + tens + ((pair - 10 * tens) << 8)) as UInt16;
    }
    let tens = (magnitude * 103) >> 10;
    *((bytes + (start - 2)) as *UInt16) =
      (0x3030 + tens + ((magnitude - 10 * tens) << 8)) as UInt16;
    start - 1 - (tens != 0) as Int
  }
}

/// Leaves out the bytes before `start`, but for one that becomes a minus sign.
#[unsafe_direct] #[inline]
pub unchecked fn start_at(text: &mut Str, start: Int, negative: Bool) {
  unsafe {
    if negative { text.bytes[start - 1] = 45; }
    text.bytes = text.bytes + (start - negative as Int);
  }
  text.length -= start - negative as Int;
}

/// `true` or `false`.
pub fn Bool.to_str(&self) -> Str { if *self { "true" } else { "false" } }

/// The string as a decimal integer, with an optional sign and no blanks.
pub fn Str.parse_int(&self) -> Result[Int, Str] {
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
pub fn Str.parse_int_radix(&self, radix: Int) -> Result[Int, Str] {
  if radix < 2 || radix > 36 { return Err("invalid radix"); }
  if self.is_empty() { return Err("empty string"); }
  let start = (self.byte_at(0) == 43 || self.byte_at(0) == 45) as Int;
  if start == self.len() { return Err("no digits found"); }
  // The negative range is the larger, so the digits are gathered there.
  let least = if self.byte_at(0) == 45 { Int.min_value() } else { -Int.max_value() };
  var value = 0;
  for index in start..self.len() {
    match (self.byte_at(index) as Char).to_digit(radix) {
      Some(digit) => {
        if value < -(1 << 56) && value < (least + digit) / radix { return Err("integer overflow"); }
        value = value * radix - digit;
      }
      None => return Err("invalid character in integer string"),
    }
  }
  Ok(if self.byte_at(0) == 45 { value } else { -value })
}

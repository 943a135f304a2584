// Numbers as text, and text as numbers.
module xiom.prelude.digits

use runtime.libc;
use runtime.os.text.format_float;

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

/// Writes backwards from the end of a buffer that any 64-bit number fits.
#[unsafe_direct]
fn decimal(magnitude: UInt64, negative: Bool) -> Str {
  unsafe {
    var text = Str.unwritten(if magnitude < 10000000 { 8 } else { 24 });
    var start = text.length;
    while magnitude >= 100 {
      let pair = (magnitude % 100) as UInt32;
      let tens = (pair * 103) >> 10;
      magnitude /= 100;
      start -= 2;
      *((text.bytes + start) as *UInt16) = (0x3030 + tens + ((pair - 10 * tens) << 8)) as UInt16;
    }
    loop {
      start -= 1;
      text.bytes[start] = 48 + (magnitude % 10) as UInt8;
      magnitude /= 10;
      if magnitude == 0 { break; }
    }
    if negative {
      start -= 1;
      text.bytes[start] = 45;
    }
    text.bytes = text.bytes + start;
    text.length -= start;
    text
  }
}

/// `true` or `false`.
pub fn Bool.to_str(&self) -> Str { if *self { "true" } else { "false" } }

/// At most 15 significant digits, as C's `%.15g` gives them.
pub fn Floating.to_str(&self) -> Str {
  let value = *self as Float64;
  let whole = value as Int;
  if whole as Float64 == value && value.abs() < 1e15 { return whole.to_str(); }
  if value.abs() >= 1e-4 && value.abs() < 1e14 {
    fixed_text(value)
  } else {
    float_text(value, "%.15g")
  }
}

/// The common case of `to_str`, exactly: the mantissa times a power of ten fits in 128 bits.
#[unsafe_direct]
fn fixed_text(value: Float64) -> Str {
  let size = value.abs();
  var scale: UInt64 = 10;
  var decimals = 1;
  while size * scale as Float64 < 1e14 {
    scale *= 10;
    decimals += 1;
  }
  // With the mantissa at the top of its word, `shift` is from 17 to 77.
  let mantissa = size.to_bits() << 11 | 1 << 63;
  let shift = 1086 - (size.to_bits() >> 52);
  let high = mantissa.multiply_high(scale);
  let low = mantissa * scale;
  let doubled = if shift > 64 { high >> shift - 65 } else { high << 65 - shift | low >> shift - 1 };
  let is_half = mantissa.trailing_zeros() + decimals == shift as Int - 1;
  var digits = (doubled + 1) >> 1;
  if is_half { digits &= ~1; }
  while decimals > 0 && digits % 10 == 0 {
    digits /= 10;
    scale /= 10;
    decimals -= 1;
  }
  let text = decimal(digits / scale, value < 0.0);
  if decimals == 0 { return text; }
  // Adding `scale` keeps the fraction's leading zeros, behind a 1 that becomes the point.
  let fraction = decimal(scale + digits % scale, false);
  unsafe { *fraction.bytes = 46; }
  text + fraction
}

/// `value` in C's `format`, which is `%.`, a precision, and `e`, `f` or `g`.
#[unsafe_direct]
pub fn float_text(value: Float64, format: Str) -> Str {
  let letter = format.after_digits(2);
  let is_conversion = letter + 1 == format.len() && format.char_at(letter) is ('e' | 'f' | 'g');
  if !format.starts_with("%.") || !is_conversion || letter > 9 { panic("bad format for a float"); }
  if value.is_nan() { return "nan"; }
  let c_format = format.terminated();
  unsafe {
    var text = Str.unwritten(24);
    let length = format_float(text.bytes, text.length, c_format.bytes, value);
    if length >= text.length {
      text = Str.unwritten(length + 1);
      format_float(text.bytes, text.length, c_format.bytes, value);
    }
    text.length = length;
    text
  }
}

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
  let start = self.after_sign(0);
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

/// The nearest float to a decimal number, with an optional sign, point and exponent.
#[unsafe_direct]
pub fn Str.parse_float(&self) -> Result[Float64, Str] {
  if self.short_decimal() is Some(value) { return Ok(value); }
  let text = self.float_syntax()?;
  unsafe { Ok(libc.strtod(text.bytes, null)) }
}

/// Up to 15 digits are exact in a float, as is their power of ten, so one division rounds rightly.
fn Str.short_decimal(&self) -> Option[Float64] {
  let start = self.after_sign(0);
  var digits = 0;
  var count = 0;
  var scale = 0;
  for index in start..self.len() {
    let byte = self.byte_at(index);
    if byte == 46 && scale == 0 {
      scale = 1;
    } elif (byte as Char).is_digit() && count < 15 {
      digits = digits * 10 + (byte - 48);
      count += 1;
      scale *= 10;
    } else {
      return None;
    }
  }
  let size = digits as Float64 / scale.max(1) as Float64;
  if count == 0 { None } else { Some(if self.byte_at(0) == 45 { -size } else { size }) }
}

/// Like `parse_float`, but rounded once to a `Float32`.
#[unsafe_direct]
pub fn Str.parse_float32(&self) -> Result[Float32, Str] {
  let text = self.float_syntax()?;
  unsafe { Ok(libc.strtof(text.bytes, null)) }
}

/// The string, ready for C, if it is a decimal number and no more.
fn Str.float_syntax(&self) -> Result[Str, Str] {
  if self.is_empty() { return Err("empty string"); }
  let start = self.after_sign(0);
  var end = self.after_digits(start);
  let has_point = self.byte_at(end) == 46;
  if has_point { end = self.after_digits(end + 1); }
  if self.byte_at(end) == 46 { return Err("multiple decimal points"); }
  let has_exponent = self.byte_at(end) | 32 == 101;
  if end < self.len() && !has_exponent { return Err("invalid character in float string"); }
  if end - start == has_point as Int { return Err("no digits found"); }
  if has_exponent {
    let digits = self.after_sign(end + 1);
    if digits == self.len() || self.after_digits(digits) < self.len() {
      return Err("invalid character in exponent");
    }
  }
  Ok(self.terminated())
}

fn Str.after_sign(&self, index: Int) -> Int {
  if self.byte_at(index) == 43 || self.byte_at(index) == 45 { index + 1 } else { index }
}

fn Str.after_digits(&self, index: Int) -> Int {
  while (self.byte_at(index) as Char).is_digit() { index += 1; }
  index
}

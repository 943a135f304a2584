// Floats as text, correctly rounded.
//
// A float is m * 2^e and a power of ten is 5^d * 2^d, so their product is m * 5^d, shifted. For
// numbers of everyday size that fits in 128 bits, and is exact. For the others its first 128 bits
// nearly always decide the rounding. The C library takes what is left.
module xiom.prelude.floats

use runtime.os.text.format_float;
use xiom.prelude.digits.start_at;
use xiom.prelude.digits.write_digits;
use xiom.prelude.powers.FIVES;
use xiom.prelude.powers.times_power_of_ten;

const HIDDEN_BIT: UInt64 = 1 << 52;

/// A number that is `digits`, and `rest` parts of `unit` more, divided by ten to the `decimals`.
/// The next float is `gap` such parts away. Both counts may be out by less than `doubt`.
type Scaled = {
  digits: UInt64;
  rest: UInt64;
  unit: UInt64;
  decimals: Int;
  gap: UInt64;
  doubt: UInt64;
}

/// The `m` and `e` of a float that is normal.
#[inline]
fn parts(value: Float64) -> (UInt64, Int) {
  (value.to_bits() & HIDDEN_BIT - 1 | HIDDEN_BIT, (value.to_bits() >> 52 & 0x7ff) as Int - 1075)
}

#[inline]
fn scale(value: Float64, decimals: Int) -> Option[Scaled] {
  let (mantissa, exponent) = parts(value);
  let shift = -(exponent + decimals);
  if decimals < 0 || decimals > 22 || shift < 1 || shift > 62 { return None; }
  let (high, low) = (mantissa.multiply_high(FIVES[decimals]), mantissa * FIVES[decimals]);
  if high >> shift - 1 != 0 { return None; }
  let unit = (1 as UInt64) << shift;
  let digits = high << 64 - shift | low >> shift;
  Some(Scaled{ digits, rest: low & unit - 1, unit, decimals, gap: FIVES[decimals], doubt: 0 })
}

/// Like `scale`, for any normal float, if that gives it 15 to 18 digits.
fn scale_roughly(value: Float64, decimals: Int) -> Scaled {
  let (mantissa, exponent) = parts(value);
  let product = times_power_of_ten(mantissa, decimals);
  let shift = -(product.exponent + exponent);
  Scaled{
    digits: product.high >> shift,
    rest: (product.high << 64 - shift | product.low >> shift) >> 24,
    unit: 1 << 40,
    decimals,
    gap: (product.high as Float64 / mantissa as Float64 * (1 << 40 - shift) as Float64) as UInt64,
    doubt: 4,
  }
}

/// `value` with `count` significant digits, if it is a normal float.
#[inline]
fn significant(value: Float64, count: Int) -> Option[Scaled] {
  let exponent = parts(value).1 + 52;
  if exponent.abs() > 1022 { return None; }
  // The binary exponent gives the decimal one, or one less.
  let decimals = count - 1 - (exponent * 78913 >> 18);
  let scaled = match scale(value, decimals) {
    Some(exact) if exact.unit <= 1 << 52 => exact,
    _ => scale_roughly(value, decimals),
  };
  Some(if scaled.digits < FIVES[count] << count { scaled } else { scaled.shortened() })
}

/// The same number with one digit less.
#[inline]
fn Scaled.shortened(&self) -> Scaled {
  Scaled{
    digits: self.digits / 10,
    rest: self.digits % 10 * self.unit + self.rest,
    unit: 10 * self.unit,
    decimals: self.decimals - 1,
    ..*self
  }
}

/// Whether doubt hides which of two counts is the greater.
#[inline]
fn Scaled.confuses(&self, first: UInt64, second: UInt64) -> Bool {
  first - second + 4 * self.doubt < 8 * self.doubt
}

/// Halves go to the even digit.
#[inline]
fn Scaled.rounds_up(&self) -> Bool { 2 * self.rest + (self.digits & 1) > self.unit }

/// The rounded number as C's `%g` writes it for `count` digits, unless its rounding is in doubt.
#[inline]
fn Scaled.to_text(&self, count: Int, negative: Bool) -> Option[Str] {
  if self.confuses(2 * self.rest, self.unit) { return None; }
  let digits = self.digits + self.rounds_up() as UInt64;
  let after_first = count - (digits < FIVES[count] << count) as Int;
  let exponent = after_first - self.decimals;
  if exponent >= -4 && exponent < count { return Some(trimmed(digits, self.decimals, negative)); }
  var text = trimmed(digits, after_first, negative);
  text += if exponent < 0 { "e-" } else { "e+" };
  if exponent.abs() < 10 { text += "0"; }
  text += exponent.abs().to_str();
  Some(text)
}

/// `with_point`, without the zeros at the end of the fraction.
fn trimmed(digits: UInt64, decimals: Int, negative: Bool) -> Str {
  while decimals >= 4 && digits % 10000 == 0 {
    digits /= 10000;
    decimals -= 4;
  }
  while decimals >= 1 && digits % 10 == 0 {
    digits /= 10;
    decimals -= 1;
  }
  with_point(digits, decimals, negative)
}

#[unsafe_direct]
fn with_point(digits: UInt64, decimals: Int, negative: Bool) -> Str {
  unsafe {
    // What is left after the digits is for an exponent.
    var text = Str.unwritten(40);
    text.length = 32;
    @byte_set(text.bytes, 48, 32);
    let point = 31 - decimals;
    var start = write_digits(text.bytes, 32, digits).min(point);
    if decimals > 0 {
      for place in start..point + 1 { text.bytes[place - 1] = text.bytes[place]; }
      text.bytes[point] = 46;
      start -= 1;
    }
    start_at(&mut text, start, negative);
    text
  }
}

/// At most 15 significant digits, as C's `%.15g` gives them.
pub fn Floating.to_str(&self) -> Str
  ensures: result.starts_with("-") == (*self < 0.0)
{
  let value = *self as Float64;
  let whole = value as Int;
  if whole as Float64 == value && value.abs() < 1e15 { return whole.to_str(); }
  if significant(value, 15) is Some(scaled) && scaled.to_text(15, value < 0.0) is Some(text) {
    return text;
  }
  float_text(value, "%.15g")
}

/// The first of C's `%.15g`, `%.16g` and `%.17g` that reads back as `value`.
pub fn exact_text(value: Float64) -> Str
  requires: value.is_finite()
  ensures: result.parse_float() == Ok(value)
{
  if exact_text_quickly(value) is Some(text) { return text; }
  for format in ["%.15g", "%.16g"] {
    let text = float_text(value, format);
    if text.parse_float() == Ok(value) { return text; }
  }
  float_text(value, "%.17g")
}

#[inline]
fn exact_text_quickly(value: Float64) -> Option[Str] {
  let long = significant(value, 17)?;
  let (middle, short) = (long.shortened(), long.shortened().shortened());
  let is_edge = parts(value).0 == HIDDEN_BIT;
  let (middle_error, short_error) = (middle.twice_error(is_edge), short.twice_error(is_edge));
  let is_near = |error: UInt64| error == long.gap || long.confuses(error, long.gap);
  if is_near(middle_error) || is_near(short_error) { return None; }
  let dropped = (short_error < long.gap) as Int + (short_error.min(middle_error) < long.gap) as Int;
  let choices: [3]Scaled = [long, middle, short];
  choices[dropped].to_text(17 - dropped, value < 0.0)
}

/// Twice what rounding changes. Below a power of two floats are twice as close, so it counts double.
#[inline]
fn Scaled.twice_error(&self, is_power_of_two: Bool) -> UInt64 {
  let (up, down) = (2 * (self.unit - self.rest), self.rest << 1 + is_power_of_two as Int);
  if self.rounds_up() { up } else { down }
}

/// C's `%f` with so many decimals, for a number of everyday size. A half goes to the even digit
/// unless `halves_go_up`.
pub fn fixed_text(value: Float64, decimals: Int, halves_go_up: Bool) -> Option[Str]
  ensures: result is Some(text) => text.contains(".") == (decimals > 0)
{
  let scaled = scale(value, decimals)?;
  let rounds_up = if halves_go_up { 2 * scaled.rest >= scaled.unit } else { scaled.rounds_up() };
  Some(with_point(scaled.digits + rounds_up as UInt64, decimals, value < 0.0))
}

/// `value` in C's `format`, which is `%.`, a precision, and `e`, `f` or `g`.
#[unsafe_direct]
pub fn float_text(value: Float64, format: Str) -> Str
  ensures: !result.is_empty()
{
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

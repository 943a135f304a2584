// Floats as text, and text as floats, correctly rounded.
//
// A float is m * 2^e and a power of ten is 5^d * 2^d, so their product is m * 5^d, shifted. For
// numbers of everyday size that fits in 128 bits, and is exact. The C library takes the others.
module xiom.prelude.floats

use runtime.libc;
use runtime.os.text.format_float;
use xiom.prelude.digits.start_at;
use xiom.prelude.digits.write_digits;

/// The powers of five that a `Float64` holds exactly.
const FIVES: [23]UInt64 = [
  1,
  5,
  25,
  125,
  625,
  3125,
  15625,
  78125,
  390625,
  1953125,
  9765625,
  48828125,
  244140625,
  1220703125,
  6103515625,
  30517578125,
  152587890625,
  762939453125,
  3814697265625,
  19073486328125,
  95367431640625,
  476837158203125,
  2384185791015625,
];

const HIDDEN_BIT: UInt64 = 1 << 52;

/// A number that is `digits`, and `rest` parts of `unit` more, divided by ten to the `decimals`.
type Scaled = { digits: UInt64; rest: UInt64; unit: UInt64; decimals: Int; }

/// The `m` and `e` of a float that is normal.
#[inline]
fn parts(value: Float64) -> (UInt64, Int) {
  (value.to_bits() & HIDDEN_BIT - 1 | HIDDEN_BIT, (value.to_bits() >> 52 & 0x7ff) as Int - 1075)
}

#[inline]
fn power_of_ten(exponent: Int) -> Float64 {
  FIVES[exponent] as Int as Float64 * (1 << exponent) as Float64
}

#[inline]
fn scale(value: Float64, decimals: Int) -> Option[Scaled] {
  let (mantissa, exponent) = parts(value);
  let shift = -(exponent + decimals);
  if decimals < 0 || decimals > 22 || shift < 1 || shift > 62 { return None; }
  let (high, low) = (mantissa.multiply_high(FIVES[decimals]), mantissa * FIVES[decimals]);
  if high >> shift - 1 != 0 { return None; }
  let unit = (1 as UInt64) << shift;
  Some(Scaled{ digits: high << 64 - shift | low >> shift, rest: low & unit - 1, unit, decimals })
}

/// `value` with `count` significant digits, if C's `%g` would write it with no exponent.
fn significant(value: Float64, count: Int) -> Option[Scaled] {
  if !(value.abs() >= 1e-4 && value.abs() < 1e14) { return None; }
  // The binary exponent gives the decimal one, or one less.
  let decimals = count - 1 - ((parts(value).1 + 52) * 1233 >> 12);
  let scaled = scale(value, decimals)?;
  if scaled.digits < FIVES[count] << count { Some(scaled) } else { scale(value, decimals - 1) }
}

/// Halves go to the even digit.
#[inline]
fn Scaled.rounds_up(&self) -> Bool { 2 * self.rest + (self.digits & 1) > self.unit }

/// The rounded number, without the zeros at the end of its fraction.
fn Scaled.to_text(&self, negative: Bool) -> Str {
  var digits = self.digits + self.rounds_up() as UInt64;
  var decimals = self.decimals;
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
    var text = Str.unwritten(40);
    @byte_set(text.bytes, 48, 40);
    let point = 39 - decimals;
    var start = write_digits(text.bytes, 40, digits).min(point);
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
pub fn Floating.to_str(&self) -> Str {
  let value = *self as Float64;
  let whole = value as Int;
  if whole as Float64 == value && value.abs() < 1e15 { return whole.to_str(); }
  match significant(value, 15) {
    Some(scaled) => scaled.to_text(value < 0.0),
    None => float_text(value, "%.15g"),
  }
}

/// The first of C's `%.15g`, `%.16g` and `%.17g` that reads back as `value`, which is finite.
pub fn exact_text(value: Float64) -> Str {
  for count in 15..18 {
    if significant(value, count) is Some(scaled) {
      // In these units the next float is 5^d away, but half that below a power of two.
      let gap = FIVES[scaled.decimals];
      let reads_back = if scaled.rounds_up() {
        2 * (scaled.unit - scaled.rest) < gap
      } else {
        scaled.rest << 1 + (parts(value).0 == HIDDEN_BIT) as Int < gap
      };
      if reads_back { return scaled.to_text(value < 0.0); }
    } else {
      let text = float_text(value, "%." + count.to_str() + "g");
      if text.parse_float() == Ok(value) { return text; }
    }
  }
  unreachable()
}

/// C's `%f` with so many decimals, for a number of everyday size. A half goes to the even digit
/// unless `halves_go_up`.
pub fn fixed_text(value: Float64, decimals: Int, halves_go_up: Bool) -> Option[Str] {
  let scaled = scale(value, decimals)?;
  let rounds_up = if halves_go_up { 2 * scaled.rest >= scaled.unit } else { scaled.rounds_up() };
  Some(with_point(scaled.digits + rounds_up as UInt64, decimals, value < 0.0))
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

/// The nearest float to a decimal number, with an optional sign, point and exponent.
#[unsafe_direct]
pub fn Str.parse_float(&self) -> Result[Float64, Str] {
  if self.short_decimal() is Some(size) {
    return Ok(if self.byte_at(0) == 45 { -size } else { size });
  }
  let text = self.float_syntax()?;
  unsafe { Ok(libc.strtod(text.bytes, null)) }
}

/// The size of a number with at most 18 significant digits and a small exponent.
#[inline]
fn Str.short_decimal(&self) -> Option[Float64] {
  let start = self.after_sign(0);
  var (digits, end) = self.gather_digits(0, start);
  var decimals = 0;
  var count = end - start;
  if self.byte_at(end) == 46 {
    let (all, last) = self.gather_digits(digits, end + 1);
    decimals = last - end - 1;
    digits = all;
    end = last;
    count += decimals;
  }
  if count == 0 { return None; }
  if end < self.len() {
    let first = self.after_sign(end + 1);
    let (exponent, last) = self.gather_digits(0, first);
    if self.byte_at(end) | 32 != 101 || last == first || last < self.len() { return None; }
    decimals += if self.byte_at(end + 1) == 45 { exponent } else { -exponent };
  }
  nearest(digits, decimals)
}

/// Puts the digits from `index` on after `number`, until that has 18, and says where it stopped.
#[inline]
fn Str.gather_digits(&self, number: Int, index: Int) -> (Int, Int) {
  while (self.byte_at(index) - 48) as UInt < 10 && number < 100_000_000_000_000_000 {
    number = number * 10 + (self.byte_at(index) - 48);
    index += 1;
  }
  (number, index)
}

/// The float that is nearest to `digits` over ten to the `decimals`.
fn nearest(digits: Int, decimals: Int) -> Option[Float64] {
  let is_exact = digits < 1 << 53;
  if decimals.abs() > 22 || decimals < 0 && !is_exact { return None; }
  if decimals <= 0 { return Some(digits as Float64 * power_of_ten(-decimals)); }
  let guess = digits as Float64 / power_of_ten(decimals);
  if is_exact { return Some(guess); }
  // Two roundings leave the guess a step or two out, and the low word of a product shows how many.
  let (mantissa, exponent) = parts(guess);
  let shift = -(exponent + decimals);
  if shift < 0 || shift > 63 || (mantissa + 4) & HIDDEN_BIT - 1 < 8 { return None; }
  let gap = FIVES[decimals] as Int;
  let twice_error = 2 * ((digits << shift) - mantissa as Int * gap);
  let steps = (twice_error > gap) as Int + (twice_error > 3 * gap) as Int
    - (twice_error < -gap) as Int - (twice_error < -3 * gap) as Int;
  Some(Float64.from_bits(guess.to_bits() + steps as UInt64))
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

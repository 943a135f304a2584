// Text as floats, correctly rounded. The C library takes long numbers, and the closest calls.
module xiom.prelude.float_reading

use runtime.libc;
use xiom.prelude.powers.FIVES;
use xiom.prelude.powers.times_power_of_ten;

/// The nearest float to a decimal number, with an optional sign, point and exponent.
#[unsafe_direct]
pub fn Str.parse_float(&self) -> Result[Float64, Str]
  ensures: result is Ok(value) => !value.is_nan()
{
  if self.short_decimal() is Some(size) {
    return Ok(if self.byte_at(0) == 45 { -size } else { size });
  }
  let text = self.float_syntax()?;
  unsafe { Ok(libc.strtod(text.bytes, null)) }
}

/// The size of a number with at most 18 significant digits, unless it is in doubt.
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

/// The normal float that is nearest to `digits` over ten to the `decimals`.
fn nearest(digits: Int, decimals: Int) -> Option[Float64] {
  if digits < 1 << 53 && decimals.abs() <= 22 {
    let (number, power) = (digits as Float64, power_of_ten(decimals.abs()));
    return Some(if decimals <= 0 { number * power } else { number / power });
  }
  if digits == 0 || decimals.abs() >= 345 { return None; }
  let product = times_power_of_ten(digits as UInt64, -decimals);
  let biased = product.exponent + 63 + 1023;
  // The eleven bits after the float's own are a half, or all but, only if it is a close thing.
  let is_close = (product.high << 53 | product.low >> 11) - (1 << 63) + 1 <= 1;
  if is_close || biased < 1 || biased > 2045 { return None; }
  Some(Float64.from_bits(((biased - 1) as UInt64 << 52) + ((product.high >> 10) + 1 >> 1)))
}

#[inline]
fn power_of_ten(exponent: Int) -> Float64 {
  FIVES[exponent] as Int as Float64 * (1 << exponent) as Float64
}

/// Like `parse_float`, but rounded once to a `Float32`.
#[unsafe_direct]
pub fn Str.parse_float32(&self) -> Result[Float32, Str]
  ensures: result is Ok(value) => !value.is_nan()
{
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

/// Where the digits from `index` on end.
pub fn Str.after_digits(&self, index: Int) -> Int
  ensures: result >= index@pre
{
  while (self.byte_at(index) as Char).is_digit() { index += 1; }
  index
}

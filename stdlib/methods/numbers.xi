// More methods of integers and floats.
module xiom.methods.numbers

use xiom.prelude.digits.DIGITS;
use xiom.prelude.digits.start_at;
use xiom.prelude.floats.fixed_text;
use xiom.prelude.floats.float_text;

/// The number with so many decimals. Halves go away from zero.
pub fn Floating.to_fixed(&self, decimals: Int) -> Str
  ensures: self.is_finite() => result.contains(".") == (decimals > 0)
{
  let value = *self as Float64;
  fixed_text(value, decimals, true).unwrap_or_else(|| rounded_text(value, decimals, "f"))
}

/// The number as one digit, so many decimals and an exponent. Halves go away from zero.
pub fn Floating.to_scientific(&self, decimals: Int) -> Str
  ensures: self.is_finite() => result.contains("e")
{
  rounded_text(*self as Float64, decimals, "e")
}

/// C rounds an exact half to even, so such a value is first moved up by its last bit.
fn rounded_text(value: Float64, decimals: Int, conversion: Str) -> Str {
  let places = decimals.clamp(0, 1100);
  let longer = float_text(value, "%." + (places + 40).to_str() + conversion).split("e")[0];
  let is_half = longer.ends_with("5" + "0".repeat(39));
  let moved = if is_half && longer.len() < 57 {
    Float64.from_bits(value.to_bits() + 1)
  } else {
    value
  };
  float_text(moved, "%." + places.to_str() + conversion)
}

/// The number of bits that are clear.
pub fn Integer.count_zeros(&self) -> Int
  ensures: result + self.count_ones() == 8 * sizeof[Self]()
{
  (~*self).count_ones()
}

/// The bits in the opposite order.
pub fn Integer.reverse_bits(&self) -> Self
  ensures: result.count_ones() == self.count_ones()
{
  var reversed: Self = 0;
  for bit in 0..sizeof[Self]() * 8 { reversed = reversed << 1 | *self >> bit & 1; }
  reversed
}

/// The quotient that goes with `rem_euclid`.
pub fn Integer.div_euclid(&self, divisor: Self) -> Self
  ensures: result * divisor + self.rem_euclid(divisor) == *self
{
  let quotient = *self / divisor;
  if *self % divisor >= 0 { quotient } elif divisor > 0 { quotient - 1 } else { quotient + 1 }
}

/// The distance between the two.
pub fn Integer.abs_diff(&self, other: Self) -> Self
  ensures: (result == 0) == (*self == other)
{
  self.max(other) - self.min(other)
}

/// The remainder, unless `other` is zero or the division overflows.
pub fn Integer.checked_rem(&self, other: Self) -> Option[Self]
  ensures: other == 0 => result.is_none()
{
  Some(*self - self.checked_div(other)? * other)
}

/// The negation, unless it overflows.
pub fn Integer.checked_neg(&self) -> Option[Self]
  ensures: result is Some(negation) => negation + *self == 0
{
  (0 as Self).checked_sub(*self)
}

/// The distance from zero, unless it overflows.
pub fn Integer.checked_abs(&self) -> Option[Self]
  ensures: result is Some(size) => size >= 0
{
  if *self < 0 { self.checked_neg() } else { Some(*self) }
}

/// The power, unless it overflows or `exponent` is negative.
pub fn Integer.checked_pow(&self, exponent: Int) -> Option[Self]
  ensures: result is Some(power) => power == self.pow(exponent)
{
  if exponent <= 0 { return if exponent == 0 { Some(1) } else { None }; }
  let root = self.checked_pow(exponent / 2)?;
  let square = root.checked_mul(root)?;
  if exponent & 1 == 1 { square.checked_mul(*self) } else { Some(square) }
}

/// The power, or the nearest value of the type.
pub fn Integer.saturating_pow(&self, exponent: Int) -> Self
  requires: exponent >= 0
{
  let limit = if *self < 0 && exponent & 1 == 1 { Self.min_value() } else { Self.max_value() };
  self.checked_pow(exponent).unwrap_or(limit)
}

/// The sum, wrapping, and whether it wrapped.
pub fn Integer.overflowing_add(&self, other: Self) -> (Self, Bool)
  ensures: result.0 - other == *self
{
  (*self + other, self.checked_add(other).is_none())
}

/// The difference, wrapping, and whether it wrapped.
pub fn Integer.overflowing_sub(&self, other: Self) -> (Self, Bool)
  ensures: result.0 + other == *self
{
  (*self - other, self.checked_sub(other).is_none())
}

/// The product, wrapping, and whether it wrapped.
pub fn Integer.overflowing_mul(&self, other: Self) -> (Self, Bool)
  ensures: !result.1 && other != 0 => result.0 / other == *self
{
  (*self * other, self.checked_mul(other).is_none())
}

/// The number of set bits above the highest clear one.
pub fn Integer.leading_ones(&self) -> Int
  ensures: result <= self.count_ones()
{
  (~*self).leading_zeros()
}

/// The number of set bits below the lowest clear one.
pub fn Integer.trailing_ones(&self) -> Int
  ensures: result <= self.count_ones()
{
  (~*self).trailing_zeros()
}

/// The bytes, least significant first.
pub fn Integer.to_le_bytes(&self) -> Vec[UInt8]
  ensures: Self.from_le_bytes(&result) == *self
{
  var bytes = Vec[UInt8].with_capacity(sizeof[Self]());
  for place in 0..sizeof[Self]() { bytes.push((*self >> 8 * place) as UInt8); }
  bytes
}

/// The bytes, most significant first.
pub fn Integer.to_be_bytes(&self) -> Vec[UInt8]
  ensures: Self.from_be_bytes(&result) == *self
{
  self.swap_bytes().to_le_bytes()
}

/// The number with these bytes, least significant first.
pub fn Integer.from_le_bytes(bytes: Slice[UInt8]) -> Self
  requires: bytes.len() == sizeof[Self]()
{
  var number: Self = 0;
  for place in 0..sizeof[Self]() { number |= bytes[place] as Self << 8 * place; }
  number
}

/// The number with these bytes, most significant first.
pub fn Integer.from_be_bytes(bytes: Slice[UInt8]) -> Self
  requires: bytes.len() == sizeof[Self]()
{
  Self.from_le_bytes(bytes).swap_bytes()
}

/// The negation, wrapping.
pub fn Integer.wrapping_neg(&self) -> Self
  ensures: result + *self == 0
{
  0 - *self
}

/// The quotient, wrapping.
pub fn Integer.wrapping_div(&self, other: Self) -> Self
  ensures: result * other + *self % other == *self
{
  *self / other
}

/// The logarithm to base 2, rounded down.
pub fn Integer.ilog2(&self) -> Int
  requires: *self > 0
{
  sizeof[Self]() * 8 - 1 - self.leading_zeros()
}

/// The logarithm to base 10, rounded down.
pub fn Integer.ilog10(&self) -> Int
  requires: *self > 0
{
  var (rest, count) = (*self, 0);
  while rest >= 10 {
    rest /= 10;
    count += 1;
  }
  count
}

/// Whether the number is above zero.
pub fn Integer.is_positive(&self) -> Bool
  ensures: result == (self.signum() == 1)
{
  *self > 0
}

/// Whether the number is below zero.
pub fn Integer.is_negative(&self) -> Bool
  ensures: result == (*self != 0 && !self.is_positive())
{
  *self < 0
}

/// The same as `pow`.
pub fn Integer.wrapping_pow(&self, exponent: Int) -> Self
  requires: exponent >= 0
{
  self.pow(exponent)
}

/// The bits moved up by `count`, modulo the width.
pub fn Integer.wrapping_shl(&self, count: Int) -> Self
  ensures: result.count_ones() <= self.count_ones()
{
  *self << count
}

/// The bits moved down by `count`, modulo the width.
pub fn Integer.wrapping_shr(&self, count: Int) -> Self
  ensures: (result < 0) == (*self < 0)
{
  *self >> count
}

/// The remainder, wrapping.
pub fn Integer.wrapping_rem(&self, other: Self) -> Self
  ensures: *self / other * other + result == *self
{
  *self % other
}

/// The same as `abs`.
pub fn Integer.wrapping_abs(&self) -> Self
  ensures: result == *self || result + *self == 0
  ensures: result >= 0 || *self == Self.min_value()
{
  self.abs()
}

/// The bits moved up by `count`, unless that is negative or the whole width.
pub fn Integer.checked_shl(&self, count: Int) -> Option[Self]
  ensures: result is Some(bits) => bits.trailing_zeros() >= count
{
  if count >= 0 && count < 8 * sizeof[Self]() { Some(*self << count) } else { None }
}

/// The bits moved down by `count`, unless that is negative or the whole width.
pub fn Integer.checked_shr(&self, count: Int) -> Option[Self]
  ensures: result is Some(bits) => (bits < 0) == (*self < 0)
{
  if count >= 0 && count < 8 * sizeof[Self]() { Some(*self >> count) } else { None }
}

/// The square root, rounded down.
pub fn Integer.isqrt(&self) -> Self
  requires: *self >= 0
{
  if *self < 2 { return *self; }
  var root = (1 as Self) << (sizeof[Self]() * 8 - self.leading_zeros() + 1) / 2;
  while root > *self / root { root = (root + *self / root) / 2; }
  root
}

/// The digits in `radix`, in lower case, after `-` if the number is negative. Panics unless `radix`
/// is from 2 to 36.
#[unsafe_direct] #[inline]
pub fn Integer.to_str_radix(&self, radix: Int) -> Str
  ensures: radix >= 2 && radix <= 36 && result.starts_with("-") == (*self < 0)
{
  assert(radix >= 2 && radix <= 36, "a radix is from 2 to 36");
  var rest = *self;
  unsafe {
    var text = Str.unwritten(8 * sizeof[Self]() / radix.ilog2() + 2);
    var start = text.length;
    loop {
      start -= 1;
      text.bytes[start] = DIGITS.bytes[(rest % radix as Self).abs() as Int];
      rest /= radix as Self;
      if rest == 0 { break; }
    }
    start_at(&mut text, start, *self < 0);
    text
  }
}

/// Zero.
pub fn Number.zero() -> Self
  ensures: result + result == result
{
  0 as Self
}

/// The distance from 1 to the next value.
pub fn Integer.epsilon() -> Self
  ensures: result > 0
{
  1
}

/// The distance from 1 to the next value.
pub fn Floating.epsilon() -> Self
  ensures: 1.0 + result > 1.0 && 1.0 + result / 2.0 == 1.0
{
  Self.from_bits((1.0 as Self).to_bits() + 1) - 1.0
}

/// Whether the sign bit is set, as it is in `-0.0`.
pub fn Floating.is_sign_negative(&self) -> Bool
  ensures: *self < 0.0 => result
{
  self.to_bits().leading_zeros() == 0
}

/// Whether the sign bit is clear.
pub fn Floating.is_sign_positive(&self) -> Bool
  ensures: *self > 0.0 => result
{
  !self.is_sign_negative()
}

/// The remainder that is never negative.
pub fn Floating.rem_euclid(&self, divisor: Self) -> Self
  ensures: !(result < 0.0)
{
  let remainder = *self % divisor;
  if remainder < 0.0 { remainder + divisor.abs() } else { remainder }
}

/// Like `compare`, but `-0.0` is below `0.0`, and a NaN is beyond the infinity of its sign.
pub fn Floating.total_cmp(&self, other: &Self) -> Int
  ensures: *self < *other => result < 0
{
  let (own, theirs) = (self.to_bits(), other.to_bits());
  if self.is_sign_negative() || other.is_sign_negative() {
    theirs.compare(&own)
  } else {
    own.compare(&theirs)
  }
}

/// The greatest finite value.
pub fn Floating.max_value() -> Self
  ensures: result.is_finite() && (result * 2.0).is_infinite()
{
  Self.from_bits((1.0 as Self / 0.0).to_bits() - 1)
}

/// The least finite value.
pub fn Floating.min_value() -> Self
  ensures: result.is_finite() && (result * 2.0).is_infinite()
{
  -Self.max_value()
}

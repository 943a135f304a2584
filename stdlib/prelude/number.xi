// The methods of numbers and `Bool` that most programs need.
module xiom.prelude.number

use runtime.hashing;

/// The lesser of the two.
#[inline]
pub fn Integer.min(&self, other: Self) -> Self
  ensures: result <= *self && result <= other
{
  if other < *self { other } else { *self }
}

/// The greater of the two.
#[inline]
pub fn Integer.max(&self, other: Self) -> Self
  ensures: result >= *self && result >= other
{
  if other > *self { other } else { *self }
}

/// The lesser of the two, or the other if one is NaN.
pub fn Floating.min(&self, other: Self) -> Self
  ensures: !(result > *self || result > other)
{
  let lesser = if *self < other { *self } else { other };
  if other != other { *self } else { lesser }
}

/// The greater of the two, or the other if one is NaN.
pub fn Floating.max(&self, other: Self) -> Self
  ensures: !(result < *self || result < other)
{
  let greater = if *self > other { *self } else { other };
  if other != other { *self } else { greater }
}

/// The nearest value from `low` to `high`.
pub fn Number.clamp(&self, low: Self, high: Self) -> Self
  requires: low <= high
{
  if *self < low { low } elif *self > high { high } else { *self }
}

/// Zero.
pub fn Number.default() -> Self
  ensures: result + result == result
{
  0 as Self
}

/// The least value of the type.
pub fn Integer.min_value() -> Self
  ensures: result <= 0 && result - 1 > result
{
  if is_signed[Self]() { (1 as Self) << (sizeof[Self]() * 8 - 1) as Self } else { 0 }
}

/// The greatest value of the type.
pub fn Integer.max_value() -> Self
  ensures: result > 0 && result + 1 < result
{
  ~Self.min_value()
}

/// The distance from zero. The least value of a signed type stays as it is.
pub fn Integer.abs(&self) -> Self
  ensures: result == *self || result + *self == 0
  ensures: result >= 0 || *self == Self.min_value()
{
  if *self < 0 { 0 - *self } else { *self }
}

/// -1, 0 or 1.
pub fn Integer.signum(&self) -> Self
  ensures: result * self.abs() == *self
{
  (*self > 0) as Self - (*self < 0) as Self
}

/// This number to the power `exponent`, wrapping.
pub fn Integer.pow(&self, exponent: Int) -> Self
  requires: exponent >= 0
{
  var power: Self = 1;
  var base = *self;
  while exponent > 0 {
    if exponent & 1 == 1 { power *= base; }
    base *= base;
    exponent >>= 1;
  }
  power
}

/// The number of bits that are set.
#[inline]
pub fn Integer.count_ones(&self) -> Int
  ensures: result >= 0 && result <= 8 * sizeof[Self]()
{
  @count_ones(*self)
}

/// The number of clear bits above the highest set one.
#[inline]
pub fn Integer.leading_zeros(&self) -> Int
  ensures: result >= 0 && result <= 8 * sizeof[Self]()
{
  @leading_zeros(*self)
}

/// The number of clear bits below the lowest set one.
#[inline]
pub fn Integer.trailing_zeros(&self) -> Int
  ensures: result >= 0 && result <= 8 * sizeof[Self]()
{
  @trailing_zeros(*self)
}

/// The bits moved up by `count`, with those that fall off coming in below.
#[inline]
pub fn Integer.rotate_left(&self, count: Int) -> Self
  ensures: result.count_ones() == self.count_ones()
{
  @rotate_left(*self, count)
}

/// The bits moved down by `count`, with those that fall off coming in above.
#[inline]
pub fn Integer.rotate_right(&self, count: Int) -> Self
  ensures: result.count_ones() == self.count_ones()
{
  self.rotate_left(-count & (sizeof[Self]() * 8 - 1))
}

/// The bytes in the opposite order.
#[inline]
pub fn Integer.swap_bytes(&self) -> Self
  ensures: result.count_ones() == self.count_ones()
{
  @swap_bytes(*self)
}

/// The upper 64 bits of the 128-bit product.
#[inline]
pub fn Integer.multiply_high(&self, other: Self) -> Self
  requires: sizeof[Self]() == 8
  ensures: *self == 0 || other == 0 => result == 0
{
  @multiply_high(*self, other)
}

/// Whether this is 1, 2, 4 and so on.
pub fn Integer.is_power_of_two(&self) -> Bool
  ensures: result == (*self > 0 && self.count_ones() == 1)
{
  *self > 0 && *self & (*self - 1) == 0
}

/// The least power of two that is not smaller.
pub fn Integer.next_power_of_two(&self) -> Self
  ensures: result.count_ones() <= 1
{
  if *self <= 1 {
    1
  } else {
    (2 as Self) << (sizeof[Self]() * 8 - 1 - (*self - 1).leading_zeros()) as Self
  }
}

/// The least multiple of `step` that is not smaller.
pub fn Integer.next_multiple_of(&self, step: Self) -> Self
  ensures: result < *self || result % step == 0
{
  let rest = self.rem_euclid(step);
  if rest == 0 { *self } else { *self + (step.abs() - rest) }
}

/// The quotient, rounded up.
pub fn Integer.div_ceil(&self, divisor: Self) -> Self
  ensures: result - *self / divisor <= 1
{
  let rest = *self % divisor;
  *self / divisor + (rest != 0 && (rest > 0) == (divisor > 0)) as Self
}

/// The remainder that is never negative.
pub fn Integer.rem_euclid(&self, divisor: Self) -> Self
  ensures: result >= 0
{
  let rest = *self % divisor;
  if rest < 0 { rest + divisor.abs() } else { rest }
}

/// The sum, unless it overflows.
pub fn Integer.checked_add(&self, other: Self) -> Option[Self]
  ensures: result is Some(sum) => sum - other == *self
{
  let sum = *self + other;
  if (sum < *self) == (other < 0) { Some(sum) } else { None }
}

/// The difference, unless it overflows.
pub fn Integer.checked_sub(&self, other: Self) -> Option[Self]
  ensures: result is Some(difference) => difference + other == *self
{
  let difference = *self - other;
  if (difference > *self) == (other < 0) { Some(difference) } else { None }
}

/// The product, unless it overflows.
pub fn Integer.checked_mul(&self, other: Self) -> Option[Self]
  ensures: result is Some(product) => other == 0 || product / other == *self
{
  let product = *self * other;
  let fits = if sizeof[Self]() < 8 {
    *self as Int * other as Int == product as Int
  } elif sizeof[Self]() > 8 {
    other == 0 || product.checked_div(other) == Some(*self)
  } elif is_signed[Self]() {
    (*self as Int).multiply_high(other as Int) == product as Int >> 63
  } else {
    (*self as UInt).multiply_high(other as UInt) == 0
  };
  if fits { Some(product) } else { None }
}

/// The quotient, unless `other` is zero or it overflows.
pub fn Integer.checked_div(&self, other: Self) -> Option[Self]
  ensures: result is Some(quotient) => quotient * other + *self % other == *self
{
  let overflows = other < 0 && other + 1 == 0 && *self == Self.min_value();
  if other == 0 || overflows { None } else { Some(*self / other) }
}

/// The sum, or the nearest value that the type has.
pub fn Integer.saturating_add(&self, other: Self) -> Self
  ensures: (result < *self) => other < 0
{
  self.checked_add(other).unwrap_or(if other < 0 { Self.min_value() } else { Self.max_value() })
}

/// The difference, or the nearest value that the type has.
pub fn Integer.saturating_sub(&self, other: Self) -> Self
  ensures: (result > *self) => other < 0
{
  self.checked_sub(other).unwrap_or(if other < 0 { Self.max_value() } else { Self.min_value() })
}

/// The product, or the nearest value that the type has.
pub fn Integer.saturating_mul(&self, other: Self) -> Self
  ensures: (result == 0) == (*self == 0 || other == 0)
{
  let negative = (*self < 0) != (other < 0);
  self.checked_mul(other).unwrap_or(if negative { Self.min_value() } else { Self.max_value() })
}

/// The sum, wrapping even under `--overflow-checks`.
pub fn Integer.wrapping_add(&self, other: Self) -> Self
  ensures: result - other == *self
{
  *self + other
}

/// The difference, wrapping even under `--overflow-checks`.
pub fn Integer.wrapping_sub(&self, other: Self) -> Self
  ensures: result + other == *self
{
  *self - other
}

/// The product, wrapping even under `--overflow-checks`.
pub fn Integer.wrapping_mul(&self, other: Self) -> Self
  ensures: other == 0 => result == 0
{
  *self * other
}

/// A hash of the value.
#[inline]
pub fn Integer.hash(&self) -> UInt64
  ensures: result == (*self as UInt64).hash() && result != (*self ^ 1).hash()
{
  hashing.hash_word(*self as UInt64)
}

/// A hash of the value.
pub fn Bool.hash(&self) -> UInt64
  ensures: result != (!*self).hash()
{
  hashing.hash_word(*self as UInt64)
}

/// False.
pub fn Bool.default() -> Bool
  ensures: !result
{
  false
}

/// The IEEE 754 encoding.
pub fn Float64.to_bits(&self) -> UInt64
  ensures: self.is_nan() || Float64.from_bits(result) == *self
{
  @bit_cast(*self, UInt64)
}

/// The IEEE 754 encoding.
pub fn Float32.to_bits(&self) -> UInt32
  ensures: self.is_nan() || Float32.from_bits(result) == *self
{
  @bit_cast(*self, UInt32)
}

/// The number with this IEEE 754 encoding.
pub fn Float64.from_bits(bits: UInt64) -> Float64
  ensures: result.is_nan() || result.to_bits() == bits
{
  @bit_cast(bits, Float64)
}

/// The number with this IEEE 754 encoding.
pub fn Float32.from_bits(bits: UInt32) -> Float32
  ensures: result.is_nan() || result.to_bits() == bits
{
  @bit_cast(bits, Float32)
}

/// The distance from zero.
pub fn Floating.abs(&self) -> Self
  ensures: !(result < 0.0)
{
  Self.from_bits(self.to_bits() << 1 >> 1)
}

/// The square root, which is NaN below zero.
#[inline]
pub fn Floating.sqrt(&self) -> Self
  ensures: result.is_nan() == !(*self >= 0.0)
{
  @sqrt(*self)
}

/// Whether this is not a number.
pub fn Floating.is_nan(&self) -> Bool
  ensures: result == !(*self < 0.0 || *self >= 0.0)
{
  *self != *self
}

/// Whether this is neither infinite nor NaN.
pub fn Floating.is_finite(&self) -> Bool
  ensures: result == (*self * 0.0 == 0.0)
{
  *self - *self == 0.0
}

/// Whether this is either infinity.
pub fn Floating.is_infinite(&self) -> Bool
  ensures: result == (*self != 0.0 && *self * 2.0 == *self)
{
  !self.is_finite() && !self.is_nan()
}

/// A hash of the value. The two zeros are equal, and so share one.
pub fn Floating.hash(&self) -> UInt64
  ensures: *self == 0.0 => result == (0.0 as Self).hash()
{
  if *self == 0.0 { 0 } else { self.to_bits().hash() }
}

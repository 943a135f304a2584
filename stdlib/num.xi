// Integer arithmetic, bits, and the classes of floats.
module xiom.num

use xiom.math;
use xiom.methods;

pub use xiom.convert.parse.parse_float;
pub use xiom.convert.parse.parse_int;
pub use xiom.older.math.round;

/// Has a negation.
pub interface Neg { fn neg(&self) -> Self; }

/// Has a distance from zero.
pub interface Abs { fn abs(&self) -> Self; }

/// Has a square root.
pub interface Sqrt { fn sqrt(&self) -> Self; }

/// Has a remainder.
pub interface Rem { fn rem(&self, other: Self) -> Self; }

/// Has powers.
pub interface Pow { fn pow(&self, exponent: Self) -> Self; }

/// Has a least and a greatest value.
pub interface Bounded {
  fn min_value() -> Self;
  fn max_value() -> Self;
}

/// The least finite value of the type.
pub fn min_value[T]() -> T
  ensures: result < T.max_value()
{
  T.min_value()
}

/// The greatest finite value of the type.
pub fn max_value[T]() -> T
  ensures: result > T.min_value()
{
  T.max_value()
}

/// The distance from 1 to the next value of the type.
pub fn epsilon[T]() -> T
  ensures: result < T.max_value()
{
  T.epsilon()
}

/// The greatest common divisor, which is negative only if it is 2 to the power 63.
pub fn gcd(first: Int, second: Int) -> Int
  ensures: result == 0 || first@pre % result == 0 && second@pre % result == 0
{
  while second != 0 {
    let rest = first % second;
    first = second;
    second = rest;
  }
  first.abs()
}

/// The least common multiple, which is 0 if either is.
pub fn lcm(first: Int, second: Int) -> Int
  ensures: (result == 0) == (first == 0 || second == 0) || first.checked_mul(second).is_none()
{
  if first == 0 || second == 0 { 0 } else { (first / gcd(first, second) * second).abs() }
}

/// Whether the number is 1, 2, 4 and so on.
pub fn is_power_of_two(number: Int) -> Bool
  ensures: result == (number > 0 && number.count_ones() == 1)
{
  number.is_power_of_two()
}

/// The least power of two that is not smaller.
pub fn next_power_of_two(number: Int) -> Int
  ensures: number <= 1 << 62 => result >= number && result.is_power_of_two()
{
  number.next_power_of_two()
}

/// The number of bits that are set.
pub fn count_ones(bits: Int) -> Int
  ensures: result + bits.count_zeros() == 64
{
  bits.count_ones()
}

/// The number of bits that are clear.
pub fn count_zeros(bits: Int) -> Int
  ensures: result + bits.count_ones() == 64
{
  bits.count_zeros()
}

/// The number of clear bits above the highest set one.
pub fn leading_zeros(bits: Int) -> Int
  ensures: (result == 0) == (bits < 0) && (result == 64) == (bits == 0)
{
  bits.leading_zeros()
}

/// The number of clear bits below the lowest set one.
pub fn trailing_zeros(bits: Int) -> Int
  ensures: (result == 0) == (bits & 1 == 1) && (result == 64) == (bits == 0)
{
  bits.trailing_zeros()
}

/// The bits in the opposite order.
pub fn reverse_bits(bits: Int) -> Int
  ensures: result.leading_zeros() == bits.trailing_zeros()
{
  bits.reverse_bits()
}

/// The bits moved up by `count`, with those that fall off coming in below.
pub fn rotate_left(bits: Int, count: Int) -> Int
  ensures: result.rotate_right(count) == bits
{
  bits.rotate_left(count & 63)
}

/// The bits moved down by `count`, with those that fall off coming in above.
pub fn rotate_right(bits: Int, count: Int) -> Int
  ensures: result.rotate_left(count & 63) == bits
{
  bits.rotate_right(count)
}

/// Between this processor's order of bytes and big-endian.
pub fn to_be(bits: Int) -> Int
  ensures: result & 0xff == bits >> 56 & 0xff
{
  bits.swap_bytes()
}

/// Between this processor's order of bytes and little-endian, which is the same.
pub fn to_le(bits: Int) -> Int
  ensures: result == to_be(bits).swap_bytes()
{
  bits
}

pub use xiom.num.to_be as from_be;
pub use xiom.num.to_le as from_le;

/// Whether the number is neither infinite nor NaN.
pub fn is_finite(x: Float64) -> Bool
  ensures: result == (x.abs() <= Float64.max_value())
{
  x.is_finite()
}

/// Whether the number is finite, and neither zero nor subnormal.
pub fn is_normal(x: Float64) -> Bool
  ensures: result => x.is_finite() && x != 0.0
{
  classify(x) == 4
}

/// 0 for NaN, 1 for an infinity, 2 for zero, 3 for a subnormal number, and otherwise 4.
pub fn classify(x: Float64) -> Int
  ensures: result is 0..=4
{
  if x.is_nan() { return 0; }
  if x.is_infinite() { return 1; }
  if x == 0.0 { 2 } elif x.abs().to_bits() >> 52 == 0 { 3 } else { 4 }
}

/// The greatest integer that is not larger.
pub fn floor(x: Float64) -> Int
  ensures: x.abs() < 1e18 => result as Float64 <= x && x - result as Float64 <= 1.0
{
  x.floor() as Int
}

/// The least integer that is not smaller.
pub fn ceil(x: Float64) -> Int
  ensures: x.abs() < 1e18 => result as Float64 >= x && result as Float64 - x <= 1.0
{
  x.ceil() as Int
}

/// The number without its fraction.
pub fn trunc(x: Float64) -> Int
  ensures: x.abs() < 1e18 => (x - result as Float64).abs() < 1.0
{
  x as Int
}

/// The fraction alone, with the number's sign.
pub fn fract(x: Float64) -> Float64
  ensures: x.is_finite() => result.abs() < 1.0
{
  x.fract()
}

/// One divided by the number.
pub fn recip(x: Float64) -> Float64
  ensures: result.is_nan() == x.is_nan()
{
  x.recip()
}

/// Radians as degrees.
pub fn to_degrees(x: Float64) -> Float64
  ensures: result.is_nan() == x.is_nan()
{
  x.to_degrees()
}

/// Degrees as radians.
pub fn to_radians(x: Float64) -> Float64
  ensures: result.is_nan() == x.is_nan()
{
  x.to_radians()
}

/// The distance from the origin to the point.
pub fn hypot(x: Float64, y: Float64) -> Float64
  ensures: result.is_nan() || result >= x.abs().max(y.abs())
{
  x.hypot(y)
}

/// Reads an integer in `radix`, which is 2 to 36.
pub fn parse_int_radix(text: Str, radix: Int) -> Result[Int, Str]
  ensures: result.is_ok() => radix >= 2 && radix <= 36
{
  text.parse_int_radix(radix)
}

/// The quotient.
pub fn u64_div_floor(dividend: UInt64, divisor: UInt64) -> UInt64
  ensures: dividend - result * divisor < divisor
{
  dividend / divisor
}

/// The remainder.
pub fn u64_mod_euclid(dividend: UInt64, divisor: UInt64) -> UInt64
  ensures: result < divisor && (dividend - result) % divisor == 0
{
  dividend % divisor
}

/// The same as the method `saturating_add`.
pub fn saturating_add[T](first: T, second: T) -> T
  ensures: first.checked_add(second) is Some(sum) => result == sum
{
  first.saturating_add(second)
}

/// The same as the method `saturating_sub`.
pub fn saturating_sub[T](first: T, second: T) -> T
  ensures: first.checked_sub(second) is Some(difference) => result == difference
{
  first.saturating_sub(second)
}

/// The same as the method `saturating_mul`.
pub fn saturating_mul[T](first: T, second: T) -> T
  ensures: first.checked_mul(second) is Some(product) => result == product
{
  first.saturating_mul(second)
}

/// The same as the method `wrapping_add`.
pub fn wrapping_add[T](first: T, second: T) -> T
  ensures: result.wrapping_sub(second) == first
{
  first.wrapping_add(second)
}

/// The same as the method `wrapping_sub`.
pub fn wrapping_sub[T](first: T, second: T) -> T
  ensures: result.wrapping_add(second) == first
{
  first.wrapping_sub(second)
}

/// The same as the method `wrapping_mul`.
pub fn wrapping_mul[T](first: T, second: T) -> T
  ensures: first.checked_mul(second) is Some(product) => result == product
{
  first.wrapping_mul(second)
}

/// The same as the method `checked_add`.
pub fn checked_add[T](first: T, second: T) -> Option[T]
  ensures: result is Some(sum) => sum == first.saturating_add(second)
{
  first.checked_add(second)
}

/// The same as the method `checked_sub`.
pub fn checked_sub[T](first: T, second: T) -> Option[T]
  ensures: result is Some(difference) => difference == first.saturating_sub(second)
{
  first.checked_sub(second)
}

/// The same as the method `checked_mul`.
pub fn checked_mul[T](first: T, second: T) -> Option[T]
  ensures: result is Some(product) => product == first.saturating_mul(second)
{
  first.checked_mul(second)
}

/// The same as the method `checked_div`.
pub fn checked_div[T](first: T, second: T) -> Option[T]
  ensures: result is Some(quotient) => quotient == first / second
{
  first.checked_div(second)
}

/// The same as `%`.
pub fn Number.rem(&self, other: Self) -> Self
  ensures: *self >= 0 as Self && other > 0 as Self => !(result >= other)
{
  *self % other
}

/// The negation.
pub fn Number.neg(&self) -> Self
  ensures: -result == *self || *self != *self
{
  -*self
}

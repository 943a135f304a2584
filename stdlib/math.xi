// Mathematical functions. Outside its domain, each gives NaN.
module xiom.math

use runtime.libc;

#[cfg(not(stage0))]
pub use xiom.older.math.*;

/// Half a turn, in radians.
pub const PI: Float64 = 3.141592653589793;
/// A whole turn, in radians.
pub const TAU: Float64 = 6.283185307179586;
/// The base of natural logarithms.
pub const E: Float64 = 2.718281828459045;

/// From here on, every `Float64` is whole.
const WHOLE_FROM: Float64 = 4503599627370496.0;

/// The greatest whole number that is not larger.
#[inline]
pub fn Floating.floor(&self) -> Self
  ensures: !(result > *self)
{
  let whole = *self as Int;
  self.as_whole(whole - (whole as Self > *self) as Int)
}

/// The least whole number that is not smaller.
#[inline]
pub fn Floating.ceil(&self) -> Self
  ensures: !(result < *self)
{
  let whole = *self as Int;
  self.as_whole(whole + ((whole as Self) < *self) as Int)
}

/// The nearest whole number. Halves go away from zero.
#[inline]
pub fn Floating.round(&self) -> Self
  ensures: !((result - *self).abs() > 0.5)
{
  // Adding a whole half would carry the float before 0.5 up to 1.
  self.as_whole((self.abs() as Float64 + 0.49999999999999994) as Int)
}

/// The number without its fraction.
#[inline]
pub fn Floating.trunc(&self) -> Self
  ensures: !(result.abs() > self.abs())
{
  self.as_whole(*self as Int)
}

/// `rounded` with this number's sign, unless the number is too large to have a fraction.
#[inline]
fn Floating.as_whole(&self, rounded: Int) -> Self {
  if self.abs() < WHOLE_FROM as Self { (rounded as Self).copysign(*self) } else { *self }
}

/// The number with the sign of `other`.
#[inline]
pub fn Floating.copysign(&self, other: Self) -> Self
  ensures: self.is_nan() || result.abs() == self.abs()
{
  Self.from_bits(self.abs().to_bits() | other.to_bits() & (-0.0 as Self).to_bits())
}

/// The fraction alone, with the number's sign.
pub fn Floating.fract(&self) -> Self
  ensures: !(result.abs() >= 1.0)
{
  *self - self.trunc()
}

/// This number to the power `exponent`.
#[unsafe_direct]
pub fn Floating.pow(&self, exponent: Self) -> Self
  ensures: exponent == 0.0 => result == 1.0
{
  unsafe { libc.pow(*self as Float64, exponent as Float64) as Self }
}

/// The same as `pow`.
pub fn Floating.powf(&self, exponent: Self) -> Self
  ensures: exponent == 0.0 => result == 1.0
{
  self.pow(exponent)
}

/// This number to a whole power.
pub fn Floating.powi(&self, exponent: Int) -> Self
  ensures: exponent == 0 => result == 1.0
{
  self.pow(exponent as Self)
}

/// The cube root.
#[unsafe_direct]
pub fn Floating.cbrt(&self) -> Self
  ensures: (result < 0.0) == (*self < 0.0) && result.is_nan() == self.is_nan()
{
  unsafe { libc.cbrt(*self as Float64) as Self }
}

/// The distance from the origin to the point at this number and `other`.
#[unsafe_direct]
pub fn Floating.hypot(&self, other: Self) -> Self
  ensures: !(result < 0.0)
{
  unsafe { libc.hypot(*self as Float64, other as Float64) as Self }
}

/// The angle of the point whose height is this number.
#[unsafe_direct]
pub fn Floating.atan2(&self, x: Self) -> Self
  ensures: result.is_nan() || result.abs() <= PI as Self
{
  unsafe { libc.atan2(*self as Float64, x as Float64) as Self }
}

/// One divided by the number.
pub fn Floating.recip(&self) -> Self
  ensures: result.is_nan() == self.is_nan()
{
  1.0 / *self
}

/// 1 or -1, by the sign bit. NaN stays NaN.
pub fn Floating.signum(&self) -> Self
  ensures: self.is_nan() || result.abs() == 1.0
{
  if self.is_nan() { *self } elif self.to_bits().leading_zeros() == 0 { -1.0 } else { 1.0 }
}

/// Radians as degrees.
pub fn Floating.to_degrees(&self) -> Self
  ensures: result.is_nan() == self.is_nan() && (*self < 0.0 => result <= 0.0)
{
  *self * (180.0 / PI) as Self
}

/// Degrees as radians.
pub fn Floating.to_radians(&self) -> Self
  ensures: result.is_nan() == self.is_nan() && (*self < 0.0 => result <= 0.0)
{
  *self * (PI / 180.0) as Self
}

/// `E` to this power.
#[unsafe_direct]
pub fn Floating.exp(&self) -> Self
  ensures: !(result < 0.0)
{
  unsafe { libc.exp(*self as Float64) as Self }
}

/// The natural logarithm.
#[unsafe_direct]
pub fn Floating.ln(&self) -> Self
  ensures: *self < 0.0 => result.is_nan()
{
  unsafe { libc.log(*self as Float64) as Self }
}

/// Two to this power.
pub fn Floating.exp2(&self) -> Self
  ensures: !(result < 0.0)
{
  (2.0 as Self).pow(*self)
}

/// The logarithm to `base`.
pub fn Floating.log(&self, base: Self) -> Self
  ensures: *self < 0.0 => result.is_nan()
{
  self.ln() / base.ln()
}

/// The logarithm to base 2.
#[unsafe_direct]
pub fn Floating.log2(&self) -> Self
  ensures: *self < 0.0 => result.is_nan()
{
  unsafe { libc.log2(*self as Float64) as Self }
}

/// The logarithm to base 10.
#[unsafe_direct]
pub fn Floating.log10(&self) -> Self
  ensures: *self < 0.0 => result.is_nan()
{
  unsafe { libc.log10(*self as Float64) as Self }
}

/// The sine of an angle in radians.
#[unsafe_direct]
pub fn Floating.sin(&self) -> Self
  ensures: !(result.abs() > 1.0)
{
  unsafe { libc.sin(*self as Float64) as Self }
}

/// The cosine of an angle in radians.
#[unsafe_direct]
pub fn Floating.cos(&self) -> Self
  ensures: !(result.abs() > 1.0)
{
  unsafe { libc.cos(*self as Float64) as Self }
}

/// The tangent of an angle in radians.
#[unsafe_direct]
pub fn Floating.tan(&self) -> Self
  ensures: result.is_finite() == self.is_finite()
{
  unsafe { libc.tan(*self as Float64) as Self }
}

/// The angle with this sine.
#[unsafe_direct]
pub fn Floating.asin(&self) -> Self
  ensures: self.abs() > 1.0 => result.is_nan()
{
  unsafe { libc.asin(*self as Float64) as Self }
}

/// The angle with this cosine.
#[unsafe_direct]
pub fn Floating.acos(&self) -> Self
  ensures: !(result < 0.0)
{
  unsafe { libc.acos(*self as Float64) as Self }
}

/// The angle with this tangent.
#[unsafe_direct]
pub fn Floating.atan(&self) -> Self
  ensures: self.is_nan() || result.abs() <= (PI / 2.0) as Self
{
  unsafe { libc.atan(*self as Float64) as Self }
}

/// The hyperbolic sine.
#[unsafe_direct]
pub fn Floating.sinh(&self) -> Self
  ensures: (result < 0.0) == (*self < 0.0) && result.is_nan() == self.is_nan()
{
  unsafe { libc.sinh(*self as Float64) as Self }
}

/// The hyperbolic cosine.
#[unsafe_direct]
pub fn Floating.cosh(&self) -> Self
  ensures: self.is_nan() || result >= 1.0
{
  unsafe { libc.cosh(*self as Float64) as Self }
}

/// The hyperbolic tangent.
#[unsafe_direct]
pub fn Floating.tanh(&self) -> Self
  ensures: !(result.abs() > 1.0)
{
  unsafe { libc.tanh(*self as Float64) as Self }
}

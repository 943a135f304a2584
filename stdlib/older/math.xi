// The functions of `xiom.math`. Most forward to a method of the number.
module xiom.older.math

use xiom.math;

#[cfg(heap_check)] use runtime.threads;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// The "minimal standard" generator of Park and Miller, whose sequence programs have recorded.
const MULTIPLIER: Int = 48271;
const MODULUS: Int = 2147483647;

var RANDOM_STATE: Int = 12345;

/// Starts the sequence of `random` again, from `seed`.
#[unsafe_direct]
pub fn seed_rng(seed: Int)
  ensures: threads.is_alone() && seed % MODULUS != 0
    => RANDOM_STATE % MODULUS == seed.rem_euclid(MODULUS)
  ensures: threads.is_alone() => RANDOM_STATE > 0
{
  unsafe { @atomic_store(&mut RANDOM_STATE as *Int, seed.rem_euclid(MODULUS).max(1)); }
}

/// The next number, above 0 and below 1, of a sequence that is the same in every run.
#[unsafe_direct]
pub fn random() -> Float64
  ensures: result > 0.0 && result < 1.0
{
  unsafe {
    let state = &mut RANDOM_STATE as *Int;
    loop {
      let old = @atomic_load(state);
      let new = old * MULTIPLIER % MODULUS;
      if @atomic_compare_swap(state, old, new) == old {
        return new as Float64 / MODULUS as Float64;
      }
    }
  }
}

/// The same as `random`.
pub fn random_float() -> Float64
  ensures: result >= 0.0 && result < 1.0
{
  random()
}

/// An integer from `low` to `high`, both included, by way of `random`.
pub fn random_range(low: Int, high: Int) -> Int
  requires: low <= high
{
  (low + (random() * ((high - low) as UInt as Float64 + 1.0)) as UInt as Int).min(high)
}

/// The nearest integer. Halves go away from zero.
pub fn round(x: Float64) -> Int
  ensures: x.abs() < 1e18 => (x - result as Float64).abs() <= 0.5
{
  x.round() as Int
}

/// `base` to the power `exponent`.
pub fn pow(base: Float64, exponent: Float64) -> Float64
  ensures: exponent == 0.0 => result == 1.0
{
  base.pow(exponent)
}

/// The angle of the point at `x` and `y`.
pub fn atan2(y: Float64, x: Float64) -> Float64
  ensures: result.is_nan() || result.abs() <= PI
{
  y.atan2(x)
}

/// The nearest number from `low` to `high`.
pub fn clamp(x: Float64, low: Float64, high: Float64) -> Float64
  requires: low <= high
{
  x.clamp(low, high)
}

/// The point that is `fraction` of the way from `start` to `end`.
pub fn lerp(start: Float64, end: Float64, fraction: Float64) -> Float64
  ensures: fraction == 0.0 && (end - start).is_finite() => result == start
{
  start + (end - start) * fraction
}

/// Whether this is not a number.
pub fn is_nan(x: Float64) -> Bool
  ensures: result == (!x.is_finite() && !x.is_infinite())
{
  x.is_nan()
}

/// Whether this is either infinity.
pub fn is_inf(x: Float64) -> Bool
  ensures: result == (x.abs() > Float64.max_value())
{
  x.is_infinite()
}

/// Every bit turned over.
pub fn bit_not(bits: Int) -> Int
  ensures: result + bits == -1
{
  ~bits
}

/// The bits that both have.
pub fn bit_and(first: Int, second: Int) -> Int
  ensures: result + (first | second) == first + second
{
  first & second
}

/// The bits that either has.
pub fn bit_or(first: Int, second: Int) -> Int
  ensures: result + (first & second) == first + second
{
  first | second
}

/// The bits that only one has.
pub fn bit_xor(first: Int, second: Int) -> Int
  ensures: result ^ second == first
{
  first ^ second
}

/// Shifts up. A count of 64 or more leaves 0, and a negative one changes nothing.
pub fn shl(bits: Int, count: Int) -> Int
  ensures: count >= 0 => result.trailing_zeros() >= count.min(64)
{
  if count >= 64 { 0 } else { bits << count.max(0) }
}

/// Shifts down, keeping the sign. A negative count changes nothing.
pub fn shr(bits: Int, count: Int) -> Int
  ensures: (result < 0) == (bits < 0)
{
  bits >> count.clamp(0, 63)
}

/// The distance from zero.
pub fn abs[T](x: T) -> T
  ensures: !@is_same(T, Char)
    => Sample.of(&x)@pre.number() is Some(given)
      && Sample.of(&result).number() is Some(size)
      && given.abs() < 128.0
    => size == given.abs()
{
  x.abs()
}

/// The distance from zero.
pub fn abs_int(x: Int) -> Int
  ensures: result >= 0 || x == Int.min_value()
{
  x.abs()
}

/// The lesser.
pub fn min_int(first: Int, second: Int) -> Int
  ensures: result <= first && result <= second && (result == first || result == second)
{
  first.min(second)
}

/// The greater.
pub fn max_int(first: Int, second: Int) -> Int
  ensures: result >= first && result >= second && (result == first || result == second)
{
  first.max(second)
}

/// The lesser.
pub fn min_float(first: Float64, second: Float64) -> Float64
  ensures: !(result > first) && !(result > second)
{
  first.min(second)
}

/// The greater.
pub fn max_float(first: Float64, second: Float64) -> Float64
  ensures: !(result < first) && !(result < second)
{
  first.max(second)
}

/// The same as `x.sqrt()`.
pub fn sqrt(x: Float64) -> Float64
  ensures: x >= 0.0 => result >= 0.0
  ensures: x < 0.0 => result.is_nan()
{
  x.sqrt()
}

/// The same as `x.floor()`.
pub fn floor(x: Float64) -> Float64
  ensures: x.is_finite() => result <= x && result.fract() == 0.0
{
  x.floor()
}

/// The same as `x.ceil()`.
pub fn ceil(x: Float64) -> Float64
  ensures: x.is_finite() => result >= x && result.fract() == 0.0
{
  x.ceil()
}

/// The same as `x.sin()`.
pub fn sin(x: Float64) -> Float64
  ensures: x.is_finite() => result.abs() <= 1.0
{
  x.sin()
}

/// The same as `x.cos()`.
pub fn cos(x: Float64) -> Float64
  ensures: x.is_finite() => result.abs() <= 1.0
{
  x.cos()
}

/// The same as `x.tan()`.
pub fn tan(x: Float64) -> Float64
  ensures: result.is_finite() == x.is_finite()
{
  x.tan()
}

/// The same as `x.asin()`.
pub fn asin(x: Float64) -> Float64
  ensures: x.abs() <= 1.0 => result.abs() <= PI / 2.0
{
  x.asin()
}

/// The same as `x.acos()`.
pub fn acos(x: Float64) -> Float64
  ensures: x.abs() <= 1.0 => result >= 0.0 && result <= PI
{
  x.acos()
}

/// The same as `x.atan()`.
pub fn atan(x: Float64) -> Float64
  ensures: x.is_nan() || result.abs() <= PI / 2.0
{
  x.atan()
}

/// The same as `x.exp()`.
pub fn exp(x: Float64) -> Float64
  ensures: x.is_nan() || result >= 0.0
{
  x.exp()
}

/// The same as `x.ln()`.
pub fn ln(x: Float64) -> Float64
  ensures: x >= 0.0 => (result < 0.0) == (x < 1.0)
{
  x.ln()
}

/// The same as `x.log10()`.
pub fn log10(x: Float64) -> Float64
  ensures: x >= 0.0 => (result < 0.0) == (x < 1.0)
{
  x.log10()
}

/// The same as `x.log2()`.
pub fn log2(x: Float64) -> Float64
  ensures: x >= 0.0 => (result < 0.0) == (x < 1.0)
{
  x.log2()
}

/// The same as `x.sinh()`.
pub fn sinh(x: Float64) -> Float64
  ensures: (result < 0.0) == (x < 0.0) && result.is_nan() == x.is_nan()
{
  x.sinh()
}

/// The same as `x.cosh()`.
pub fn cosh(x: Float64) -> Float64
  ensures: x.is_nan() || result >= 1.0
{
  x.cosh()
}

/// The same as `x.tanh()`.
pub fn tanh(x: Float64) -> Float64
  ensures: x.is_nan() || result.abs() <= 1.0
{
  x.tanh()
}

/// The same as `x.cbrt()`.
pub fn cbrt(x: Float64) -> Float64
  ensures: (result < 0.0) == (x < 0.0) && result.is_nan() == x.is_nan()
{
  x.cbrt()
}

/// The distance from zero.
pub fn abs_float(x: Float64) -> Float64
  ensures: x.is_nan() || result >= 0.0 && (result == x || result == -x)
{
  x.abs()
}

pub use xiom.older.math.abs_float as abs_float_pure;
pub use xiom.older.math.acos as acos_pure;
pub use xiom.older.math.asin as asin_pure;
pub use xiom.older.math.atan as atan_pure;
pub use xiom.older.math.atan2 as atan2_pure;
pub use xiom.older.math.ceil as ceil_pure;
pub use xiom.older.math.cos as cos_pure;
pub use xiom.older.math.exp as exp_pure;
pub use xiom.older.math.floor as floor_pure;
pub use xiom.older.math.ln as ln_pure;
pub use xiom.older.math.log10 as log10_pure;
pub use xiom.older.math.log2 as log2_pure;
pub use xiom.older.math.pow as pow_pure;
pub use xiom.older.math.sin as sin_pure;
pub use xiom.older.math.sqrt as sqrt_pure;
pub use xiom.older.math.tan as tan_pure;

// The operations on 128-bit integers that the compiler does not expand in place.
module runtime.wide

const TWO_TO_64: Float64 = 18446744073709551616.0;
const TWO_TO_127: Float64 = TWO_TO_64 * TWO_TO_64 / 2.0;

fn high_half(value: UInt128) -> UInt64 { (value >> 64) as UInt64 }

fn bit_length(value: UInt128) -> Int {
  let high = high_half(value);
  if high == 0 { 64 - (value as UInt64).leading_zeros() } else { 128 - high.leading_zeros() }
}

/// Works on the bits, so the least integer has a magnitude too.
fn magnitude(value: Int128) -> UInt128 {
  if value < 0 { (-value) as UInt128 } else { value as UInt128 }
}

/// The quotient and the remainder of a number of two words. `high` must be below `divisor`.
#[unsafe_direct] #[inline]
fn divide_words(high: UInt64, low: UInt64, divisor: UInt64) -> (UInt64, UInt64) {
  var (quotient, remainder) = (low, high);
  unsafe { asm("div {2}" : "+{rax}"(quotient), "+{rdx}"(remainder) : "r"(divisor)); }
  (quotient, remainder)
}

pub fn divide_wide(dividend: UInt128, divisor: UInt128) -> UInt128 {
  if high_half(divisor) != 0 { return divide_by_wide(dividend, divisor) as UInt128; }
  let (high, word) = (high_half(dividend), divisor as UInt64);
  if high < word { return divide_words(high, dividend as UInt64, word).0 as UInt128; }
  (high / word) as UInt128 << 64 | divide_words(high % word, dividend as UInt64, word).0 as UInt128
}

/// Dividing by the top 64 bits of `divisor` gives the quotient, or one more.
fn divide_by_wide(dividend: UInt128, divisor: UInt128) -> UInt64 {
  let dropped = bit_length(divisor) - 64;
  // Halving the dividend keeps the quotient within a word.
  let half = dividend >> 1;
  let scaled = divide_words(high_half(half), half as UInt64, (divisor >> dropped) as UInt64).0;
  let least = (scaled >> dropped - 1).max(1) - 1;
  least + (dividend - least as UInt128 * divisor >= divisor) as UInt64
}

pub fn divide_signed_wide(dividend: Int128, divisor: Int128) -> Int128 {
  if dividend | divisor >= 0 {
    return divide_wide(dividend as UInt128, divisor as UInt128) as Int128;
  }
  let quotient = divide_wide(magnitude(dividend), magnitude(divisor)) as Int128;
  if (dividend < 0) == (divisor < 0) { quotient } else { -quotient }
}

/// Converts the top `kept` bits, with the last of them set if any bit below is, which rounds alike.
pub fn wide_to_float(value: UInt128, kept: Int) -> Float64 {
  let excess = (bit_length(value) - kept).max(0);
  let top = value >> excess;
  let sticky = top as UInt64 | (top << excess != value) as UInt64;
  sticky as Float64 * (1 << excess / 2) as Float64 * (1 << (excess + 1) / 2) as Float64
}

pub fn signed_wide_to_float(value: Int128, kept: Int) -> Float64 {
  let size = wide_to_float(magnitude(value), kept);
  if value < 0 { -size } else { size }
}

/// NaN and negative values give zero in both halves.
pub fn float_to_wide(value: Float64) -> UInt128 {
  let high = (value / TWO_TO_64) as UInt64;
  if value >= TWO_TO_127 * 2.0 { return ~(0 as UInt128); }
  let low = (value - high as Float64 * TWO_TO_64) as UInt64;
  (high as UInt128) << 64 | low as UInt128
}

pub fn float_to_signed_wide(value: Float64) -> Int128 {
  let least = (1 as Int128) << 127;
  if value >= TWO_TO_127 { return ~least; }
  if value <= -TWO_TO_127 { return least; }
  if value < 0.0 { -(float_to_wide(-value) as Int128) } else { float_to_wide(value) as Int128 }
}

// What existing programs call in `xiom.num`, with the types that they expect.
use xiom.num;
use xiom.num.Neg as num_Neg;
use xiom.num.Abs as num_Abs;
use xiom.num.Sqrt as num_Sqrt;
use xiom.num.Rem as num_Rem;
use xiom.num.Pow as num_Pow;
use xiom.num.Bounded as num_Bounded;

fn has_min_value() { let _: Int = num.min_value[Int](); }
fn has_max_value() { let _: Int = num.max_value[Int](); }
fn has_epsilon() { let _: Int = num.epsilon[Int](); }
fn has_gcd(a: Int, b: Int) { let _: Int = num.gcd(a, b); }
fn has_lcm(a: Int, b: Int) { let _: Int = num.lcm(a, b); }
fn has_is_power_of_two(a: Int) { let _: Bool = num.is_power_of_two(a); }
fn has_next_power_of_two(a: Int) { let _: Int = num.next_power_of_two(a); }
fn has_count_ones(a: Int) { let _: Int = num.count_ones(a); }
fn has_count_zeros(a: Int) { let _: Int = num.count_zeros(a); }
fn has_leading_zeros(a: Int) { let _: Int = num.leading_zeros(a); }
fn has_trailing_zeros(a: Int) { let _: Int = num.trailing_zeros(a); }
fn has_reverse_bits(a: Int) { let _: Int = num.reverse_bits(a); }
fn has_to_be(a: Int) { let _: Int = num.to_be(a); }
fn has_to_le(a: Int) { let _: Int = num.to_le(a); }
fn has_from_be(a: Int) { let _: Int = num.from_be(a); }
fn has_from_le(a: Int) { let _: Int = num.from_le(a); }
fn has_rotate_left(a: Int, b: Int) { let _: Int = num.rotate_left(a, b); }
fn has_rotate_right(a: Int, b: Int) { let _: Int = num.rotate_right(a, b); }
fn has_is_finite(a: Float64) { let _: Bool = num.is_finite(a); }
fn has_is_normal(a: Float64) { let _: Bool = num.is_normal(a); }
fn has_classify(a: Float64) { let _: Int = num.classify(a); }
fn has_floor(a: Float64) { let _: Int = num.floor(a); }
fn has_ceil(a: Float64) { let _: Int = num.ceil(a); }
fn has_round(a: Float64) { let _: Int = num.round(a); }
fn has_trunc(a: Float64) { let _: Int = num.trunc(a); }
fn has_fract(a: Float64) { let _: Float64 = num.fract(a); }
fn has_recip(a: Float64) { let _: Float64 = num.recip(a); }
fn has_to_degrees(a: Float64) { let _: Float64 = num.to_degrees(a); }
fn has_to_radians(a: Float64) { let _: Float64 = num.to_radians(a); }
fn has_hypot(a: Float64, b: Float64) { let _: Float64 = num.hypot(a, b); }
fn has_saturating_add(a: Int, b: Int) { let _: Int = num.saturating_add(a, b); }
fn has_saturating_sub(a: Int, b: Int) { let _: Int = num.saturating_sub(a, b); }
fn has_saturating_mul(a: Int, b: Int) { let _: Int = num.saturating_mul(a, b); }
fn has_wrapping_add(a: Int, b: Int) { let _: Int = num.wrapping_add(a, b); }
fn has_wrapping_sub(a: Int, b: Int) { let _: Int = num.wrapping_sub(a, b); }
fn has_wrapping_mul(a: Int, b: Int) { let _: Int = num.wrapping_mul(a, b); }
fn has_checked_add(a: Int, b: Int) { let _: Option[Int] = num.checked_add(a, b); }
fn has_checked_sub(a: Int, b: Int) { let _: Option[Int] = num.checked_sub(a, b); }
fn has_checked_mul(a: Int, b: Int) { let _: Option[Int] = num.checked_mul(a, b); }
fn has_checked_div(a: Int, b: Int) { let _: Option[Int] = num.checked_div(a, b); }
fn has_parse_int(a: Str) { let _: Result[Int, Str] = num.parse_int(a); }
fn has_parse_float(a: Str) { let _: Result[Float64, Str] = num.parse_float(a); }
fn has_parse_int_radix(a: Str, b: Int) { let _: Result[Int, Str] = num.parse_int_radix(a, b); }
fn has_u64_div_floor(a: UInt64, b: UInt64) { let _: UInt64 = num.u64_div_floor(a, b); }
fn has_u64_mod_euclid(a: UInt64, b: UInt64) { let _: UInt64 = num.u64_mod_euclid(a, b); }

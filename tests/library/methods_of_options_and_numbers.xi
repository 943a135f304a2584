// One example of each small method of options, results and numbers.
use xiom.cmp;
use xiom.cmp.Ordering;
use xiom.convert;
use xiom.core;
use xiom.error;
use xiom.fmt;
use xiom.io;
use xiom.math;
use xiom.num;

fn options() {
  var some = Some("a");
  let none = Option[Str].default();
  *some.as_mut().unwrap() += "b";
  assert(*some.as_ref().unwrap() == "ab" && some.replace("c") == Some("ab") && some.value() == "c");
  assert(none.unwrap_or_default() == "" && none.unwrap_or_else(|| "d") == "d");
  assert(none.ok_or_else(|| 5) == Err(5) && some.zip(Some(1)) == Some(("c", 1)));
  assert(some.map_or(0, |text| text.len()) == 1 && some.and_then(|text| text.find("x")).is_none());
  assert(none.or_else(|| some) == some && core.option_is_some(&some) && core.option_is_none(&none));
  assert(error.option_ok_or(none, "missing") == Err("missing"));
  var later = MaybeUninit[Str].uninit();
  later.write("now");
  assert(later.assume_init() == "now");
}

fn results() {
  let good: Result[Int, Str] = Ok(2);
  let bad: Result[Int, Str] = Err("no");
  assert(good.is_ok_and(|n| *n == 2) && bad.is_err_and(|text| *text == "no") && good.value() == 2);
  assert(bad.or_else(|text| text.parse_int()).is_err() && bad.unwrap_or_default() == 0);
  assert(bad.expect_err("it succeeded") == "no" && bad.unwrap_or_else(|text| text.len()) == 2);
  assert(good.map(|n| n * 2) == Ok(4) && error.wrap_error(bad, "so") == Err("so: no"));
  assert(core.result_is_ok(&good) && core.result_is_err(&bad) && core.result_unwrap_or(bad, 7) == 7);
}

fn integers() {
  let least = num.min_value[Int8]();
  assert(least == -128 && least.checked_neg().is_none() && least.checked_abs().is_none());
  assert(least.checked_rem(-1).is_none() && 7.checked_rem(4) == Some(3) && least.count_zeros() == 7);
  assert(least.wrapping_neg() == least && least.wrapping_div(-1) == least && 3.abs_diff(9) == 6);
  assert(num.saturating_sub(least, 1) == least && num.saturating_add(least, -1) == least);
  assert(num.saturating_mul(least, -1) == 127 && num.wrapping_sub(least, 1) == 127);
  assert(num.wrapping_add(least, least) == 0 && num.wrapping_mul(least, 2) == 0);
  assert([num.checked_add(1, 2), num.checked_sub(1, 2), num.checked_mul(2, 3)] == [Some(3), Some(-1), Some(6)]);
  assert((1 as UInt8).rotate_right(1) == 128 && 64.is_power_of_two() && Int.zero() == Int.default());
  assert(1.ne(2) && 1.lt(2) && 2.le(2) && 2.gt(1) && 2.ge(2) && 5.to_string() == Str.from(5));
  assert(7.add(&2).sub(&1).mul(&3).div(&2).rem(5).neg() == -2 && 7.5.rem(2.0).neg() == -1.5);
  assert(1.ilog2() == 0 && 255.ilog2() == 7);
  let text: Str = 5.into();
  let code: Int = 'a'.into();
  let flag: Int = true.into();
  assert(text == "5" && code == 97 && flag == 1 && Int.from(2.9) == 2 && math.abs(-3) == 3);
}

fn floats() {
  let x = 0.5;
  let same = [
    x.sin().asin(), x.cos().acos(), x.tan().atan(), x.exp().ln(), x.to_degrees().to_radians(),
    x.cbrt().powf(3.0), x.recip().log2() / 2.0, 10.0.pow(x).log10(), 2.5.fract(), 0.3.hypot(0.4),
    x.sin().atan2(x.cos()), (x.sinh() + x.cosh()).ln(), x * x.tanh() * x.cosh() / x.sinh(),
  ];
  assert(same.all(|value| (value - x).abs() < 1e-12) && x.ceil() == 1.0 && (-x).trunc() == 0.0);
}

fn orders() {
  let by_length = fn(left: &Str, right: &Str) -> Ordering { Ordering.of(left.len() - right.len()) };
  assert(cmp.min_by("bb", "c", by_length) == "c" && cmp.max_by("a", "b", by_length) == "a");
  assert(Ordering.Equal.then_with(|| Ordering.Less) == Ordering.Less && cmp.min3(3, 1, 2) == 1);
  assert(cmp.is_between(2, 2, 3) && cmp.min_of_vec(&[2, 1]) == Some(1) && cmp.max_of_vec(&[2, 1]) == Some(2));
}

fn main() {
  options();
  results();
  integers();
  floats();
  orders();
  io.println(convert.identity(fmt.format1("<{}>", fmt.format3("{}{}{}", 1, 'b', true))));
}

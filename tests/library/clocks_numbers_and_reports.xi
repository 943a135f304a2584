// Durations, date formats, the older functions of numbers and characters, and test reports.
use xiom.char;
use xiom.error;
use xiom.io;
use xiom.math;
use xiom.num;
use xiom.test;
use xiom.time;
use xiom.time.Duration;
use xiom.time.Instant;

fn main() {
  let negative = Duration.from_millis(-1500);
  io.println([negative.secs, negative.nanos, negative.as_millis(), negative.mul(3).div(2).as_micros()]);
  assert(Duration.from_secs(Int.max_value()).checked_add(Duration.from_secs(1)).is_none());
  assert(Duration.from_secs_f64(0.25) == Duration.from_micros(250000));
  let start = Instant.now();
  time.sleep_until(start.add(Duration.from_millis(5)));
  assert(start.elapsed().as_millis() >= 5);
  io.println(time.strftime("%Y/%m/%d %j %u %y%%", &time.strptime("29.02.2024 23", "%d.%m.%Y %H").date));
  io.println([num.gcd(-12, 18), num.lcm(4, 6), num.rotate_left(-2, 1), num.reverse_bits(1 << 62), num.classify(5e-324)]);
  assert(num.checked_div(Int.min_value(), -1).is_none() && num.epsilon[Float64]() == 2.220446049250313e-16);
  assert(num.max_value[Int16]() == 32767 && 10.checked_pow(19).is_none() && math.ln(-1.0).is_nan());
  io.println([math.round(-2.5), math.shl(1, 64), math.shr(-8, 99), (math.random() * 2147483647.0).round() as Int]);
  assert(char.from_digit(11, 16) == Some('B') && char.is_currency('€') && !char.is_punctuation('a'));
  let failed: Result[Int, Str] = Err("no such key");
  io.println(error.context(failed, "loading"));
  io.println(error.capture_backtrace().frames.len());
  io.println(test.format_results([test.assert_eq(1, 1, "same"), test.assert_some("".find("x"), "found")]));
}

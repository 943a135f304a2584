// stage0
// Checked arithmetic agrees with wider arithmetic on every pair of bytes, and text round-trips.
use xiom.bytes;
use xiom.io;
use xiom.math;
use xiom.prelude.floats.float_text;

fn fits(exact: Int, low: Int, high: Int) -> Option[Int] { if exact < low || exact > high { None } else { Some(exact) } }

fn wide[T](narrow: Option[T]) -> Option[Int] { Some(narrow? as Int) }

fn check_all[T]() {
  let low = T.min_value() as Int;
  let high = T.max_value() as Int;
  for a in low..=high {
    for b in low..=high {
      assert(wide((a as T).checked_add(b as T)) == fits(a + b, low, high));
      assert(wide((a as T).checked_sub(b as T)) == fits(a - b, low, high));
      assert(wide((a as T).checked_mul(b as T)) == fits(a * b, low, high));
      assert((a as T).saturating_mul(b as T) as Int == (a * b).clamp(low, high));
      if b != 0 { assert(wide((a as T).checked_div(b as T)) == fits(a / b, low, high)); }
    }
    assert((a as T).to_str().parse_int() == Ok(a));
  }
}

/// The quick way to print a float agrees with C's, at every size and on exact halves.
fn check_float_text() {
  var state: UInt64 = 1;
  for step in 0..200000 {
    state = state * 6364136223846793005 + 1442695040888963407;
    let mantissa = state >> 12 & ~0 << (step % 53) as UInt64;
    let near_power = 10.0.powi(step % 20 - 5).to_bits() - 8 + (state >> 60);
    for bits in [(1008 + state % 67) << 52 | mantissa, near_power] {
      let value = Float64.from_bits(bits);
      assert(value.to_str() == float_text(value, "%.15g"), float_text(value, "%.17g"));
      // An exponent sends the same digits by way of C.
      let digits = value.to_str().split("e")[0];
      assert(digits.parse_float() == (digits + "e0").parse_float());
    }
  }
}

fn main() {
  check_float_text();
  check_all[Int8]();
  check_all[UInt8]();
  var power = 1;
  for digits in 1..19 {
    power *= 10;
    assert((power - 1).to_str() == "9".repeat(digits) && (-power).to_str() == "-1" + "0".repeat(digits));
  }
  io.println(Int.min_value().to_str() + " " + UInt.max_value().to_str());
  for text in ["-9223372036854775808", "9223372036854775808", "+7", "-", "", "1 "] {
    match text.parse_int() { Ok(number) => io.println(number), Err(cause) => io.println(cause) }
  }
  for text in ["1.5e3", "-.25", "0.1", "1e-5", "1e15", "123456789.123456789", "1.2.3", "1e", ".", "inf"] {
    match text.parse_float() { Ok(number) => io.println(number), Err(cause) => io.println(cause) }
  }
  io.println(2.5.round().to_str() + " " + (-2.5).floor().to_str() + " " + (-1.0).sqrt().to_str());
  io.println(5.next_power_of_two().to_str() + " " + 13.next_multiple_of(8).to_str() + " " + 3.pow(4).to_str());
  var buffer = Vec[UInt8].new();
  buffer.push_le(0x01020304 as UInt32);
  buffer.write_le(1, -1 as Int16);
  io.println(buffer.read_le[UInt32](0).to_hex(8));
}

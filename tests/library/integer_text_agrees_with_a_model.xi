// Seeded numbers of every length are written as a digit at a time gives them, and strings of digits
// are read exactly when their value, worked out in 128 bits, fits.
use xiom.rand;

fn written(number: Int128, radix: Int) -> Str {
  if number < 0 { return "-" + written(-number, radix); }
  let digit = (number % radix as Int128) as Int;
  let front = if number >= radix as Int128 { written(number / radix as Int128, radix) } else { "" };
  front + "0123456789abcdefghijklmnopqrstuvwxyz".slice(digit, digit + 1)
}

fn main() {
  rand.seed_from_value(5);
  var refused = 0;
  for _ in 0..5000 {
    let number = rand.random_int(INT_MIN, INT_MAX) >> rand.random_int(0, 63);
    let radix = rand.random_int(2, 36);
    assert(number.to_str() == written(number as Int128, 10));
    assert((number as UInt).to_str() == written(number as UInt as Int128, 10));
    assert((number as Int16).to_str_radix(radix) == written(number as Int16 as Int128, radix));
    assert(number.to_str_radix(radix) == written(number as Int128, radix));
    assert(number.to_hex(0) == written(number as UInt as Int128, 16));

    let wide = number as Int128 * rand.random_int(1, 40) as Int128;
    let expected = if wide as Int as Int128 == wide { Some(wide as Int) } else { None };
    assert(wide.to_str() == written(wide, 10) && wide.to_str().parse_int().ok() == expected);
    assert(written(wide, radix).to_uppercase().parse_int_radix(radix).ok() == expected);
    refused += expected.is_none() as Int;
  }
  assert(refused > 100);
}

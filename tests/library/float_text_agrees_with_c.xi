// The library's own arithmetic gives the text that C's `printf` does, and the float that its
// `strtod` does, for seeded numbers of every size and for those next to a half.
use xiom.prelude.floats.fixed_text;
use xiom.prelude.floats.float_text;
use xiom.rand;
use xiom.serialize.json_number;

/// So many digits are past the library's own arithmetic.
fn read_by_c(text: Str) -> Float64 {
  let (digits, exponent) = text.split_once("e").unwrap_or((text, "0"));
  let point = if digits.contains(".") { "" } else { "." };
  (digits + point + "0".repeat(30) + "e" + exponent).parse_float().unwrap()
}

fn check(value: Float64) {
  assert(value.to_str() == float_text(value, "%.15g"));
  let texts = ["%.15g", "%.16g", "%.17g", "%.18g", "%.17e", "%.9e"].iter()
    .map(|format| float_text(value, format))
    .collect();
  for text in texts { assert(text.parse_float() == Ok(read_by_c(text))); }
  if value.fract() != 0.0 || value.abs() > 1e16 {
    assert(Some(json_number(value)) == texts.iter().find(|text| read_by_c(*text) == value));
  }
  let decimals = rand.random_int(0, 23);
  if fixed_text(value, decimals, false) is Some(text) {
    assert(text == float_text(value, "%." + decimals.to_str() + "f"));
  }
}

fn around(value: Float64) {
  for step in -2..=2 { check(Float64.from_bits(value.to_bits() + step as UInt64)); }
}

fn main() {
  rand.seed_from_value(7);
  for exponent in -307..309 { around((10.0).powi(exponent)); }
  for exponent in -1022..1024 { around((2.0).powi(exponent)); }
  for _ in 0..4000 {
    let digits = rand.random_int(1, (10).pow(rand.random_int(1, 18)));
    check(digits as Float64 / (10.0).powi(rand.random_int(-4, 24)));
    check(-digits as Float64 / (2.0).powi(rand.random_int(0, 70)));
    let text = digits.to_str() + "e" + rand.random_int(-350, 310).to_str();
    check(Float64.from_bits(rand.random_int(1, 0x7fef_ffff_ffff_ffff) as UInt64));
    assert(text.parse_float() == Ok(read_by_c(text)));
  }
  for text in ["9007199254740993", "9007199254740995", "1e23", "8.5e-324", "1.7976931348623158e308"] {
    assert(text.parse_float() == Ok(read_by_c(text)));
  }
  assert((0.125).to_fixed(2) == "0.13" && (-2.5).to_fixed(0) == "-3" && (0.0).to_fixed(1) == "0.0");
  for text in ["", ".", "-", "1e", "1e+", "e5", "1.2.3", "1 ", "1e5x", "--1"] {
    assert(text.parse_float().is_err());
  }
}

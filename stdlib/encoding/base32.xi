// Base32, of RFC 4648. Five bytes become eight digits of five bits.
module xiom.encoding.base32

const DIGITS: Str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/// Upper-case letters and the digits 2 to 7, padded with `=`.
pub fn base32_encode(data: Slice[UInt8]) -> Str
  ensures: result.len() % 8 == 0
{
  var text = Str.with_capacity(data.len().div_ceil(5) * 8);
  for digit in 0..(8 * data.len()).div_ceil(5) {
    let place = 5 * digit / 8;
    let pair = data[place] as Int << 8 | data.get(place + 1).unwrap_or(0) as Int;
    text.push(DIGITS.char_at(pair >> 11 - 5 * digit % 8 & 31));
  }
  text + "=".repeat(-text.len() & 7)
}

/// Takes the texts that `base32_encode` gives, in either case, with or without padding.
pub fn base32_decode(encoded: Str) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(bytes) => 8 * bytes.len() <= 5 * encoded.len()
{
  let digits = encoded.trim_end_matches("=");
  if digits.len() != encoded.len() && encoded.len() != digits.len().next_multiple_of(8) {
    return Err("base32 text has the wrong padding");
  }
  var bytes = Vec[UInt8].with_capacity(digits.len() * 5 / 8);
  var bits = 0;
  var count = 0;
  for offset in 0..digits.len() {
    let digit = digits.char_at(offset).to_uppercase();
    bits = bits << 5 | match digit {
      'A'..='Z' => digit as Int - 'A' as Int,
      '2'..='7' => digit as Int - '2' as Int + 26,
      _ => return Err("invalid base32 digit at byte " + offset.to_str()),
    };
    count += 5;
    if count >= 8 {
      count -= 8;
      bytes.push((bits >> count) as UInt8);
    }
  }
  if count >= 5 || bits & (1 << count) - 1 != 0 {
    return Err("base32 text ends in the middle of a byte");
  }
  Ok(bytes)
}

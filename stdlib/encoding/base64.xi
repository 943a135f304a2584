// Base64, in both alphabets of RFC 4648. Three bytes become four digits of six bits.
module xiom.encoding.base64

const STANDARD: Str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const URL_SAFE: Str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Base64 with `+` and `/`, padded with `=`.
pub fn base64_encode(data: Slice[UInt8]) -> Str
  ensures: result.len() % 4 == 0
{
  var text = encode(STANDARD.as_bytes(), data);
  text.resize(text.len().next_multiple_of(4), '=' as UInt8);
  Str.from_utf8(&text)
}

/// Base64 with `-` and `_`, and no padding.
pub fn base64url_encode(data: Slice[UInt8]) -> Str {
  Str.from_utf8(&encode(URL_SAFE.as_bytes(), data))
}

/// Takes exactly the texts that `base64_encode` gives.
pub fn base64_decode(encoded: Str) -> Result[Vec[UInt8], Str] {
  if encoded.len() % 4 != 0 { return Err("the length of base64 text must be a multiple of 4"); }
  decode(STANDARD.as_bytes(), unpadded(encoded).as_bytes())
}

/// Takes the texts that `base64url_encode` gives, with or without padding.
pub fn base64url_decode(encoded: Str) -> Result[Vec[UInt8], Str] {
  let digits = if encoded.len() % 4 == 0 { unpadded(encoded) } else { encoded };
  decode(URL_SAFE.as_bytes(), digits.as_bytes())
}

fn unpadded(text: Str) -> Str {
  text.strip_suffix("==").unwrap_or(text.strip_suffix("=").unwrap_or(text))
}

fn encode(alphabet: Slice[UInt8], data: Slice[UInt8]) -> Vec[UInt8] {
  var text = Vec[UInt8].filled(data.len().div_ceil(3) * 4, 0);
  for group in 0..text.len() / 4 {
    var bits = data[3 * group] as Int << 16;
    if 3 * group + 1 < data.len() { bits |= data[3 * group + 1] as Int << 8; }
    if 3 * group + 2 < data.len() { bits |= data[3 * group + 2] as Int; }
    text[4 * group] = alphabet[bits >> 18];
    text[4 * group + 1] = alphabet[bits >> 12 & 63];
    text[4 * group + 2] = alphabet[bits >> 6 & 63];
    text[4 * group + 3] = alphabet[bits & 63];
  }
  text.truncate((data.len() * 4).div_ceil(3));
  text
}

fn decode(alphabet: Slice[UInt8], digits: Slice[UInt8]) -> Result[Vec[UInt8], Str] {
  var values: [256]Int8 = [-1; 256];
  for value in 0..alphabet.len() { values[alphabet[value]] = value as Int8; }
  var bytes = Vec[UInt8].with_capacity(digits.len() * 3 / 4);
  var bits = 0;
  var count = 0;
  for offset in 0..digits.len() {
    let value: Int = values[digits[offset]];
    if value < 0 { return Err("invalid base64 digit at byte " + offset.to_str()); }
    bits = bits << 6 | value;
    count += 6;
    if count >= 8 {
      count -= 8;
      bytes.push((bits >> count) as UInt8);
    }
  }
  let leftover = bits & (1 << count) - 1;
  if count == 6 || leftover != 0 { return Err("base64 text ends in the middle of a byte"); }
  Ok(bytes)
}

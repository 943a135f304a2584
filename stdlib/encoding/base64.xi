// Base64, in both alphabets of RFC 4648. Three bytes become four digits of six bits.
module xiom.encoding.base64

/// `pairs` has the two digits of each 12 bits. `values` is -1 for a byte that is no digit. `placed`
/// has each value as the bits that it gives to three bytes, for each of a group's four places.
type Alphabet = { pairs: [4096]UInt16; values: [256]Int8; placed: [4][256]Int32; }

const STANDARD: Alphabet = alphabet('+', '/');
const URL_SAFE: Alphabet = alphabet('-', '_');

fn alphabet(second_last: Char, last: Char) -> Alphabet {
  var digits: [64]Int;
  for value in 0..62 {
    digits[value] = value + if value < 26 { 65 } elif value < 52 { 97 - 26 } else { 48 - 52 };
  }
  digits[62] = second_last as Int;
  digits[63] = last as Int;
  var made = Alphabet{ pairs: [0; 4096], values: [-1; 256], placed: [[-1; 256]; 4] };
  for value in 0..64 {
    made.values[digits[value]] = value as Int8;
    for place in 0..4 {
      made.placed[place][digits[value]] = ((value << 26 - 6 * place) as Int32).swap_bytes();
    }
  }
  for bits in 0..4096 { made.pairs[bits] = (digits[bits >> 6] | digits[bits & 63] << 8) as UInt16; }
  made
}

/// Base64 with `+` and `/`, padded with `=`.
pub fn base64_encode(data: Slice[UInt8]) -> Str
  ensures: result.len() % 4 == 0
{
  encode(&STANDARD, data, data.len().div_ceil(3) * 4)
}

/// Base64 with `-` and `_`, and no padding.
pub fn base64url_encode(data: Slice[UInt8]) -> Str
  ensures: result.len() == (4 * data.len()).div_ceil(3)
{
  encode(&URL_SAFE, data, (data.len() * 4).div_ceil(3))
}

/// Takes exactly the texts that `base64_encode` gives.
pub fn base64_decode(encoded: Str) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(bytes) => base64_encode(&bytes) == encoded
{
  if encoded.len() % 4 != 0 { return Err("the length of base64 text must be a multiple of 4"); }
  decode(&STANDARD, unpadded(encoded).as_bytes())
}

/// Takes the texts that `base64url_encode` gives, with or without padding.
pub fn base64url_decode(encoded: Str) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(bytes) => encoded.starts_with(base64url_encode(&bytes))
{
  let digits = if encoded.len() % 4 == 0 { unpadded(encoded) } else { encoded };
  decode(&URL_SAFE, digits.as_bytes())
}

fn unpadded(text: Str) -> Str {
  text.strip_suffix("==").unwrap_or(text.strip_suffix("=").unwrap_or(text))
}

/// Whatever of `length` the digits do not fill is padding.
#[unsafe_direct]
fn encode(alphabet: &Alphabet, data: Slice[UInt8], length: Int) -> Str {
  unsafe {
    let groups = data.len().div_ceil(3);
    var text = Str.unwritten(4 * groups);
    let quads = text.bytes as *UInt32;
    let whole = (data.len() - 1) / 3;
    for group in 0..whole {
      quads[group] =
        alphabet.quad((*((data.data + 3 * group) as *UInt32)).swap_bytes() as Int >> 8);
    }
    if groups > 0 {
      var bits = 0;
      for place in 0..data.len() - 3 * whole {
        bits |= data[3 * whole + place] as Int << 16 - 8 * place;
      }
      quads[whole] = alphabet.quad(bits);
    }
    for place in (data.len() * 4).div_ceil(3)..length { text.bytes[place] = '=' as UInt8; }
    text.length = length;
    text
  }
}

#[inline]
fn Alphabet.quad(&self, bits: Int) -> UInt32 {
  self.pairs[bits >> 12 & 4095] as UInt32 | self.pairs[bits & 4095] as UInt32 << 16
}

#[unsafe_direct]
fn decode(alphabet: &Alphabet, digits: Slice[UInt8]) -> Result[Vec[UInt8], Str] {
  let groups = digits.len() / 4;
  var bytes = Vec[UInt8].with_capacity(3 * groups + 4);
  // Negative once any digit is bad.
  var seen: Int32 = 0;
  for group in 0..groups {
    unsafe {
      let (four, placed) = (digits.data + 4 * group, &alphabet.placed);
      let bits = placed[0][four[0]] | placed[1][four[1]] | placed[2][four[2]] | placed[3][four[3]];
      seen |= bits;
      *((bytes.data + 3 * group) as *Int32) = bits;
    }
  }
  bytes.length = 3 * groups;
  var last = 0;
  for place in 4 * groups..digits.len() {
    last = last << 6 | alphabet.values[digits[place]] as Int;
  }
  if seen < 0 || last < 0 {
    let offset = digits.position(|digit| alphabet.values[digit] < 0).unwrap();
    return Err("invalid base64 digit at byte " + offset.to_str());
  }
  let count = digits.len() % 4 * 6;
  if count == 6 || last & (1 << count % 8) - 1 != 0 {
    return Err("base64 text ends in the middle of a byte");
  }
  for place in 1..=count / 8 { bytes.push((last >> count - 8 * place) as UInt8); }
  Ok(bytes)
}

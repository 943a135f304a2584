// Bytes as text: base64, base32, hexadecimal, percent escapes and UTF-8. Bad input gives `Err`.
module xiom.encoding

pub use xiom.encoding.base32.*;
pub use xiom.encoding.base64.base64_decode;
pub use xiom.encoding.base64.base64_encode;
pub use xiom.encoding.base64.base64url_decode;
pub use xiom.encoding.base64.base64url_encode;
pub use xiom.encoding.url_decode as percent_decode;
pub use xiom.encoding.url_encode as percent_encode;
pub use xiom.older.encoding.*;

const LOWER_DIGITS: Str = "0123456789abcdef";
const UPPER_DIGITS: Str = "0123456789ABCDEF";

/// Two lower-case digits for each byte.
pub fn hex_encode(data: Slice[UInt8]) -> Str
  ensures: result.len() == 2 * data.len()
{
  hex_with(LOWER_DIGITS.as_bytes(), data)
}

/// Two upper-case digits for each byte.
pub fn hex_encode_upper(data: Slice[UInt8]) -> Str
  ensures: result.len() == 2 * data.len()
{
  hex_with(UPPER_DIGITS.as_bytes(), data)
}

fn hex_with(digits: Slice[UInt8], data: Slice[UInt8]) -> Str {
  var text = Vec[UInt8].filled(2 * data.len(), 0);
  for index in 0..data.len() {
    text[2 * index] = digits[data[index] >> 4];
    text[2 * index + 1] = digits[data[index] & 15];
  }
  Str.from_utf8(&text)
}

/// The bytes that pairs of digits of either case stand for.
pub fn hex_decode(encoded: Str) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(bytes) => 2 * bytes.len() == encoded.len()
{
  if encoded.len() % 2 != 0 { return Err("hex text has an odd length"); }
  var bytes = Vec[UInt8].with_capacity(encoded.len() / 2);
  for pair in 0..encoded.len() / 2 {
    match hex_pair(encoded, 2 * pair) {
      Some(byte) => bytes.push(byte),
      None => return Err("invalid hex digits at byte " + (2 * pair).to_str()),
    }
  }
  Ok(bytes)
}

fn hex_pair(text: Str, offset: Int) -> Option[UInt8] {
  let high = (text.byte_at(offset) as Char).to_digit(16)?;
  let low = (text.byte_at(offset + 1) as Char).to_digit(16)?;
  Some((high << 4 | low) as UInt8)
}

/// Lower-case digits with no prefix, after a `-` if `number` is negative.
pub fn int_to_hex(number: Int) -> Str
  ensures: hex_to_int(result) == Some(number)
{
  if number < 0 { "-" + (-number as UInt).to_hex(1) } else { number.to_hex(1) }
}

/// The number that `int_to_hex` writes as `text`, in either case.
pub fn hex_to_int(text: Str) -> Option[Int]
  ensures: result.is_some() => !text.is_empty()
{
  text.parse_int_radix(16).ok()
}

/// Writes every byte but ASCII letters, digits and `-_.~` as `%XX`.
pub fn url_encode(data: Str) -> Str
  ensures: result.len() >= data.len() && result.len() <= 3 * data.len()
{
  var text = Vec[UInt8].with_capacity(data.len());
  for byte in data.as_bytes() {
    match byte as Char {
      'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '_' | '.' | '~' => text.push(byte),
      _ => {
        let digits = UPPER_DIGITS.as_bytes();
        text.extend(['%' as UInt8, digits[byte >> 4], digits[byte & 15]]);
      }
    }
  }
  Str.from_utf8(&text)
}

/// Reads `%XX` as a byte and `+` as a space. The result must be UTF-8.
pub fn url_decode(encoded: Str) -> Result[Str, Str]
  ensures: result is Ok(text) => text.len() <= encoded.len()
{
  var bytes = Vec[UInt8].with_capacity(encoded.len());
  var offset = 0;
  while offset < encoded.len() {
    match encoded.byte_at(offset) as Char {
      '%' => {
        match hex_pair(encoded, offset + 1) {
          Some(byte) => bytes.push(byte),
          None => return Err("invalid percent escape at byte " + offset.to_str()),
        }
        offset += 2;
      }
      '+' => bytes.push(' ' as UInt8),
      other => bytes.push(other as UInt8),
    }
    offset += 1;
  }
  utf8_decode(&bytes)
}

/// The bytes of `text`.
pub fn utf8_encode(text: Str) -> Vec[UInt8]
  ensures: result.len() == text.len()
{
  text.as_bytes().to_vec()
}

/// The text, unless it has an overlong form, a surrogate, a cut sequence or a stray byte.
pub fn utf8_decode(data: Slice[UInt8]) -> Result[Str, Str]
  ensures: result is Ok(text) => text.as_bytes() == data
{
  let text = Str.from_utf8(data);
  match text.find_invalid_utf8() {
    Some(offset) => Err("invalid UTF-8 at byte " + offset.to_str()),
    None => Ok(text),
  }
}

/// Whether `utf8_decode` takes `data`.
pub fn utf8_valid(data: Slice[UInt8]) -> Bool
  ensures: data.all(|byte| byte < 128) => result
{
  utf8_decode(data).is_ok()
}

/// The length of the sequence that starts with `first_byte`, or 1 if none does.
pub fn utf8_char_len(first_byte: UInt8) -> Int
  ensures: result is 1..=4
{
  match first_byte {
    0xC2..=0xDF => 2,
    0xE0..=0xEF => 3,
    0xF0..=0xF4 => 4,
    _ => 1,
  }
}

/// Encodes as base64 (format 0), hexadecimal (1) or base64url (2).
pub fn binary_to_text(data: Slice[UInt8], format: Int) -> Str
  requires: format >= 0 && format <= 2
{
  match format {
    0 => base64_encode(data),
    1 => hex_encode(data),
    _ => base64url_encode(data),
  }
}

/// Decodes base64 (format 0), hexadecimal (1) or base64url (2).
pub fn text_to_binary(text: Str, format: Int) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(bytes) => bytes.len() <= text.len()
{
  match format {
    0 => base64_decode(text),
    1 => hex_decode(text),
    2 => base64url_decode(text),
    _ => Err("unknown format " + format.to_str()),
  }
}

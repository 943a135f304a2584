// Older spellings in `xiom.encoding`.
module xiom.older.encoding

use xiom.encoding;

pub use xiom.encoding.hex_encode as base16_encode;

/// `base64_encode` of the bytes of `text`.
pub fn base64_encode_str(text: Str) -> Str
  ensures: result.len() == (text.len() + 2) / 3 * 4
{
  encoding.base64_encode(text.as_bytes())
}

/// `base64_decode`, for bytes that must be UTF-8.
pub fn base64_decode_str(encoded: Str) -> Result[Str, Str]
  ensures: result is Ok(text) => text.len() <= encoded.len()
{
  encoding.utf8_decode(&encoding.base64_decode(encoded)?)
}

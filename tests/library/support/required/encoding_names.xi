// What existing programs call in `xiom.encoding`, with the types that they expect.
use xiom.encoding;

fn has_base64_encode(a: &Vec[UInt8]) { let _: Str = encoding.base64_encode(a); }
fn has_base64url_encode(a: &Vec[UInt8]) { let _: Str = encoding.base64url_encode(a); }
fn has_hex_encode(a: &Vec[UInt8]) { let _: Str = encoding.hex_encode(a); }
fn has_hex_encode_upper(a: &Vec[UInt8]) { let _: Str = encoding.hex_encode_upper(a); }
fn has_base64_decode(a: Str) { let _: Result[Vec[UInt8], Str] = encoding.base64_decode(a); }
fn has_base64url_decode(a: Str) { let _: Result[Vec[UInt8], Str] = encoding.base64url_decode(a); }
fn has_hex_decode(a: Str) { let _: Result[Vec[UInt8], Str] = encoding.hex_decode(a); }
fn has_url_encode(a: Str) { let _: Str = encoding.url_encode(a); }
fn has_percent_encode(a: Str) { let _: Str = encoding.percent_encode(a); }
fn has_url_decode(a: Str) { let _: Result[Str, Str] = encoding.url_decode(a); }
fn has_percent_decode(a: Str) { let _: Result[Str, Str] = encoding.percent_decode(a); }
fn has_utf8_encode(a: Str) { let _: Vec[UInt8] = encoding.utf8_encode(a); }
fn has_utf8_decode(a: &Vec[UInt8]) { let _: Result[Str, Str] = encoding.utf8_decode(a); }
fn has_utf8_valid(a: &Vec[UInt8]) { let _: Bool = encoding.utf8_valid(a); }
fn has_utf8_char_len(a: UInt8) { let _: Int = encoding.utf8_char_len(a); }
fn has_binary_to_text(a: &Vec[UInt8], b: Int) { let _: Str = encoding.binary_to_text(a, b); }
fn has_text_to_binary(a: Str, b: Int) { let _: Result[Vec[UInt8], Str] = encoding.text_to_binary(a, b); }
fn has_base32_encode(a: &Vec[UInt8]) { let _: Str = encoding.base32_encode(a); }
fn has_base16_encode(a: &Vec[UInt8]) { let _: Str = encoding.base16_encode(a); }
fn has_base32_decode(a: Str) { let _: Result[Vec[UInt8], Str] = encoding.base32_decode(a); }
fn has_base64_encode_str(a: Str) { let _: Str = encoding.base64_encode_str(a); }
fn has_base64_decode_str(a: Str) { let _: Result[Str, Str] = encoding.base64_decode_str(a); }
fn has_int_to_hex(a: Int) { let _: Str = encoding.int_to_hex(a); }
fn has_hex_to_int(a: Str) { let _: Option[Int] = encoding.hex_to_int(a); }

// stage0
// Percent escapes, hexadecimal and base64url read back what they write, and refuse bad text.
use xiom.encoding;

fn main() {
  assert(encoding.url_encode("a b/é~+") == "a%20b%2F%C3%A9~%2B");
  assert(encoding.url_decode("a+b%2f%C3%A9é") == Ok("a b/éé"));
  for bad in ["%", "%4", "%G1", "%FF"] { assert(encoding.percent_decode(bad).is_err()); }
  assert(encoding.int_to_hex(255) == "ff" && encoding.int_to_hex(0) == "0");
  for number in [0, -1, 48879, Int.min_value(), Int.max_value()] {
    assert(encoding.hex_to_int(encoding.int_to_hex(number)) == Some(number));
  }
  assert(encoding.hex_decode("abc").is_err() && encoding.hex_decode("0g").is_err());
  var bytes = Vec[UInt8].new();
  for length in 0..70 {
    for format in 0..3 {
      assert(encoding.text_to_binary(encoding.binary_to_text(&bytes, format), format).unwrap() == bytes);
    }
    bytes.push((length * 73 + 251) as UInt8);
  }
  assert(encoding.base64url_encode([0xFB, 0xFF]) == "-_8" && encoding.hex_encode_upper([171]) == "AB");
  assert(encoding.base64url_decode("-_8=") == encoding.base64url_decode("-_8"));
  assert(encoding.base64url_decode("A").is_err() && encoding.base64_decode("Zh==").is_err());
}

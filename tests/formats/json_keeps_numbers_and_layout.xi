// stage0
// Numbers read back exactly, reformatting keeps every token, and nesting stops at 512.
use xiom.io;
use xiom.serialize.json;

fn main() {
  for number in [0.1, 1.0 / 3.0, 5e-324, 1.7976931348623157e308, -0.0, 9007199254740992.0, 42.0] {
    let text = json.json_number(number);
    assert(json.json_parse(text).unwrap().as_float().unwrap().to_bits() == number.to_bits());
  }
  io.println(json.json_array([json.json_number(0.1), json.json_number(1.0 / 0.0), json.json_null()]));
  io.println(json.json_object([("a\"", json.json_bool(true))]));
  let text = " {\"a\" : [1.50, 12345678901234567890, []], \"b\\\" ,\":{}} ";
  io.println(json.json_pretty(text).unwrap());
  io.println(json.json_minify(text).unwrap());
  assert(json.json_parse(text).unwrap().get("a").unwrap().index(0).unwrap().as_float() == Some(1.5));
  assert(json.is_valid_json("[".repeat(512) + "]".repeat(512)));
  io.println(json.json_parse("[".repeat(513) + "]".repeat(513)).unwrap_err().format_error());
  assert(json.json_parse("1e999").is_err() && json.json_pretty("[1,").is_err());
  assert(json.json_parse("\"\\ud800x\"").unwrap().as_str() == Some("\u{FFFD}x"));
}

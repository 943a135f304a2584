// stage0
// The JSON parser takes exactly what RFC 8259 allows, and limits nesting.
use xiom.io;
use xiom.serialize;

fn main() {
  let samples = [
    "", " ", "[1,]", "{\"a\":1,}", "{\"a\" 1}", "{a:1}", "'a'", "01", "1.", ".5", "+1", "-",
    "1e", "tru", "nulll", "[1 2]", "[1]]", "\"abc", "\"a\tb\"", "\"\\x41\"", "\"\\u12\"", "[",
    "{\"a\":", "1 2", "// c", "0", " [ ] ", "-0.5e+2", "{\"\":{}}", "\r\n\tnull\n", "\"x\"",
  ];
  for i in 0..samples.len() {
    let parsed = serialize.json_parse(samples[i]).is_ok();
    let valid = serialize.is_valid_json(samples[i]);
    io.println(i.to_str() + " " + parsed.to_str() + " " + valid.to_str());
  }
  io.println(serialize.json_parse("NaN").is_ok());
  io.println(serialize.json_parse("[".repeat(20) + "]".repeat(20)).is_ok());
  io.println(serialize.json_parse("[".repeat(500000) + "]".repeat(500000)).is_ok());
}

// stage0
// JSON strings decode every escape and surrogate pair, and survive being written out again.
use xiom.encoding;
use xiom.io;
use xiom.serialize.JsonValue;
use xiom.serialize;

fn bytes_of(value: &JsonValue) -> Str {
  match *value {
    JsonValue.String(text) => encoding.hex_encode(&encoding.utf8_encode(text)),
    _ => "not a string",
  }
}

fn main() {
  let samples = [
    "\"a\\\"b\\\\c\\/d\"", "\"\\b\\f\\n\\r\\t\"", "\"\\u0041\\u00e9\\u20AC\"",
    "\"\\ud83d\\ude00\"", "\"\\uDBFF\\uDFFF\"", "\"a\\u0000b\\u001f\"", "\"é😀\"", "\"\"",
  ];
  for sample in samples {
    let value = serialize.json_parse(sample).unwrap();
    let again = serialize.json_parse(value.to_str()).unwrap();
    io.println("[" + bytes_of(&value) + "] [" + bytes_of(&again) + "]");
  }
  io.println(serialize.json_parse("{\"z\":[true,null],\"a\\\"\":\"x\\ny\"}").unwrap().to_str());
}

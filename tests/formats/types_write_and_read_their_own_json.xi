// `to_json` and `from_json` call the type's own methods.
use xiom.hash;
use xiom.serialize;
use xiom.serialize.SerializeError;

type Point = { x: Int; }

fn Point.serialize_json(&self) -> Result[Str, SerializeError] {
  Ok(serialize.json_object([("x", self.x.to_str())]))
}

fn Point.deserialize_json(text: Str) -> Result[Point, SerializeError] {
  let missing = SerializeError{ kind: 2, message: "missing", path: "x", line: 1, col: 1 };
  let x = serialize.json_parse(text)?.get("x").and_then(|value| value.as_int());
  Ok(Point{ x: x.ok_or(missing)? })
}

fn main() {
  let text = serialize.to_json(Point{ x: -7 }).unwrap();
  let point = serialize.from_json[Point](text).unwrap();
  assert(point.x == -7 && hash.hash_value(point) == hash.hash(Point{ x: -7 }) as Int);
  let error = serialize.from_json[Point]("{\"x\": 0.5}").unwrap_err();
  assert(error.format_error() == "SerializeError[2]: missing at x (line 1, col 1)");
  assert(serialize.little_endian() && serialize.detect_format(text.as_bytes()) == "json");
}

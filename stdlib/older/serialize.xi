// Older spellings in `xiom.serialize`, which work on JSON as text.
module xiom.older.serialize

use xiom.serialize.reader.json_parse;
use xiom.serialize.value.JsonValue;
use xiom.serialize.writer.json_string;

pub use xiom.encoding.hex_decode as hex_str_to_bytes;
pub use xiom.encoding.hex_encode as bytes_to_hex_str;
pub use xiom.serialize.varint.varint_decode as varint_decode_at;

/// `json_string` without the quotes.
pub fn json_escape(text: Str) -> Str
  ensures: result.len() >= text.len()
{
  let quoted = json_string(text);
  quoted.slice(1, quoted.len() - 1)
}

/// The text that `json_escape` would write as `escaped`.
pub fn json_unescape(escaped: Str) -> Result[Str, Str]
  ensures: result is Ok(text) => text.len() <= escaped.len()
{
  json_parse("\"" + escaped + "\"")?.as_str().ok_or("expected a string")
}

/// `object`, `array`, `string`, `number`, `bool` or `null`, or else `invalid`.
pub fn json_type_of(text: Str) -> Str
  ensures: (result == "invalid") == json_parse(text).is_err()
{
  match json_parse(text) {
    Ok(JsonValue.Object(_)) => "object",
    Ok(JsonValue.Array(_)) => "array",
    Ok(JsonValue.String(_)) => "string",
    Ok(JsonValue.Number(_)) => "number",
    Ok(JsonValue.Bool(_)) => "bool",
    Ok(JsonValue.Null) => "null",
    Err(_) => "invalid",
  }
}

/// The JSON text of the part of `json` that a path such as `a.b.0` leads to.
pub fn json_get_path(json: Str, path: Str) -> Option[Str]
  ensures: result is Some(part) => json_parse(part).is_ok()
{
  let root = json_parse(json).ok()?;
  if path.is_empty() { return Some(root.to_str()); }
  var part = &root;
  for step in path.split(".") {
    part = match part.as_array() {
      Some(items) => items.get_ref(step.parse_int().ok()?)?,
      None => part.get_ref(step)?,
    };
  }
  Some(part.to_str())
}

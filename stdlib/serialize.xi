// JSON, as RFC 8259 defines it. Nesting is limited to 512 levels.
module xiom.serialize

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.older.serialize.*;
pub use xiom.serialize.layout.json_minify;
pub use xiom.serialize.layout.json_pretty;
pub use xiom.serialize.reader.json_parse;
pub use xiom.serialize.reader.json_parse as parse_json;
pub use xiom.serialize.value.JsonValue;
pub use xiom.serialize.value.SerializeError;
pub use xiom.serialize.varint.*;
pub use xiom.serialize.writer.json_number;
pub use xiom.serialize.writer.json_string;

/// A value that can write itself.
pub interface Serialize {
  fn serialize(&self) -> Result[Str, SerializeError];
  fn serialize_json(&self) -> Result[Str, SerializeError];
  fn serialize_bytes(&self) -> Result[Vec[UInt8], SerializeError];
}

/// A type that can read its values.
pub interface Deserialize {
  fn deserialize(data: Str) -> Result[Self, SerializeError];
  fn deserialize_json(data: Str) -> Result[Self, SerializeError];
  fn deserialize_bytes(data: Vec[UInt8]) -> Result[Self, SerializeError];
}

/// Calls the value's `serialize_json`.
pub fn to_json[T](value: T) -> Result[Str, SerializeError]
  ensures: @if_inert(is_same_outcome(&result, &value.serialize_json()))
{
  value.serialize_json()
}

/// Calls the type's `deserialize_json`.
pub fn from_json[T](text: Str) -> Result[T, SerializeError]
  ensures: @if_inert(is_same_outcome(&result, &T.deserialize_json(text)))
{
  T.deserialize_json(text)
}

#[cfg(heap_check)]
fn is_same_outcome[T](left: &Result[T, SerializeError], right: &Result[T, SerializeError]) -> Bool {
  match left {
    Ok(value) => right is Ok(other) && Sample.of[T](&value) == Sample.of[T](&other),
    Err(error) => right is Err(other) && error.to_str() == other.to_str(),
  }
}

/// Whether `json_parse` takes `text`.
pub fn is_valid_json(text: Str) -> Bool
  ensures: result => !text.trim().is_empty()
{
  json_parse(text).is_ok()
}

/// Whether `data` is the UTF-8 of a JSON text.
pub fn is_valid_bytes(data: Slice[UInt8]) -> Bool
  ensures: result => !data.is_empty()
{
  is_valid_json(Str.from_utf8(data))
}

/// `true` or `false`.
pub fn json_bool(value: Bool) -> Str
  ensures: is_valid_json(result)
{
  value.to_str()
}

/// `null`.
pub fn json_null() -> Str
  ensures: is_valid_json(result)
{
  JsonValue.Null.to_str()
}

/// An array of `items`, each of which is already JSON text.
pub fn json_array(items: Slice[Str]) -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  "[" + items.join(", ") + "]"
}

/// An object. Each key is quoted here, and each value is already JSON text.
pub fn json_object(pairs: Slice[(Str, Str)]) -> Str
  ensures: result.starts_with("{") && result.ends_with("}")
{
  var members = Vec[Str].with_capacity(pairs.len());
  for (key, value) in pairs { members.push(json_string(key) + ": " + value); }
  "{" + members.join(", ") + "}"
}

/// Guesses from the first byte: `json` for `{`, `[` or `"`, `unknown` for none, or else `binary`.
pub fn detect_format(data: Slice[UInt8]) -> Str
  ensures: (result == "unknown") == data.is_empty()
{
  match data.first().map(|byte| byte as Char) {
    Some('{' | '[' | '"') => "json",
    Some(_) => "binary",
    None => "unknown",
  }
}

/// Whether this machine stores the least significant byte of a number first.
#[unsafe_direct]
pub fn little_endian() -> Bool
  ensures: result != big_endian()
{
  let one: UInt16 = 1;
  unsafe { *(&one as *UInt16 as *UInt8) == 1 }
}

/// Whether this machine stores the most significant byte of a number first.
pub fn big_endian() -> Bool
  ensures: result != little_endian()
{
  !little_endian()
}

// A JSON document in memory.
module xiom.serialize.value

/// An object keeps its keys in the order in which they were first seen.
pub enum JsonValue {
  Null,
  Bool(value: Bool),
  Number(value: Float64),
  String(value: Str),
  Array(items: Vec[JsonValue]),
  Object(entries: Map[Str, JsonValue]),
}

/// The member called `key`, if this is an object that has one.
pub fn JsonValue.get_ref(&self, key: Str) -> Option[&JsonValue]
  ensures: result.is_some() => self.as_object().is_some()
{
  match self { JsonValue.Object(entries) => entries.get_ref(&key), _ => None }
}

/// A copy of the member called `key`, if this is an object that has one.
pub fn JsonValue.get(&self, key: Str) -> Option[JsonValue]
  ensures: result.is_some() => self.as_object().is_some()
{
  Some(*self.get_ref(key)?)
}

/// A copy of the item at `position`, if this is an array that has one.
pub fn JsonValue.index(&self, position: Int) -> Option[JsonValue]
  ensures: result.is_some() => position >= 0 && self.as_array().is_some()
{
  self.as_array()?.get(position)
}

/// Whether this is `null`.
pub fn JsonValue.is_null(&self) -> Bool
  ensures: result => self.to_str() == "null"
{
  match self { JsonValue.Null => true, _ => false }
}

/// The value, if this is `true` or `false`.
pub fn JsonValue.as_bool(&self) -> Option[Bool]
  ensures: result is Some(flag) => self.to_str() == flag.to_str()
{
  match self { JsonValue.Bool(value) => Some(value), _ => None }
}

/// The value, if this is a number.
pub fn JsonValue.as_float(&self) -> Option[Float64]
  ensures: result.is_some() == (self is JsonValue.Number(_))
{
  match self { JsonValue.Number(value) => Some(value), _ => None }
}

/// The value, if this is a whole number that a `Float64` tells from its neighbours.
pub fn JsonValue.as_int(&self) -> Option[Int]
  ensures: result is Some(whole) => self.as_float() == Some(whole as Float64)
{
  let value = self.as_float()?;
  if value.abs() < 9007199254740992.0 && value as Int as Float64 == value {
    return Some(value as Int);
  }
  None
}

/// The value, if this is a string.
pub fn JsonValue.as_str(&self) -> Option[Str]
  ensures: result.is_some() == (self is JsonValue.String(_))
{
  match self { JsonValue.String(value) => Some(value), _ => None }
}

/// The items, if this is an array.
pub fn JsonValue.as_array(&self) -> Option[&Vec[JsonValue]]
  ensures: result.is_some() == (self is JsonValue.Array(_))
{
  match self { JsonValue.Array(items) => Some(&items), _ => None }
}

/// The members, if this is an object.
pub fn JsonValue.as_object(&self) -> Option[&Map[Str, JsonValue]]
  ensures: result.is_some() == (self is JsonValue.Object(_))
{
  match self { JsonValue.Object(entries) => Some(&entries), _ => None }
}

/// `kind` is 0 for unknown, 1 for bad format, 2 for a missing field, 3 for a wrong type, 4 for a
/// broken contract and 5 for an unsupported type. The parser's `line` is 0, and its `col` an offset.
pub type SerializeError = { kind: Int; message: Str; path: Str; line: Int; col: Int; }

/// The kind, the message and the place, on one line.
pub fn SerializeError.to_str(&self) -> Str
  ensures: result.contains(self.message)
{
  let path = if self.path.is_empty() { "" } else { " at " + self.path };
  "SerializeError[" + self.kind.to_str() + "]: " + self.message + path + " (line "
    + self.line.to_str() + ", col " + self.col.to_str() + ")"
}

/// The same as `to_str`.
pub fn SerializeError.format_error(&self) -> Str
  ensures: result.contains(self.message)
{
  self.to_str()
}

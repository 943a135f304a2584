// Writes JSON that reads back as the same value.
module xiom.serialize.writer

use xiom.bytes;
use xiom.prelude.floats.exact_text;
use xiom.serialize.value.JsonValue;

/// The value on one line, with a space after each `,` and `:`.
pub fn JsonValue.to_str(&self) -> Str
  ensures: !result.is_empty() && !result.contains("\n")
{
  var text = Str.with_capacity(104);
  write_value(&mut text, self);
  text
}

/// `value` in quotes, with escapes. Bytes that are not UTF-8 become U+FFFD.
pub fn json_string(value: Str) -> Str
  ensures: result.len() >= value.len() + 2
{
  var text = "";
  write_string(&mut text, value);
  text
}

/// Enough digits to read back as `value`. JSON has no NaN or infinity, so those give `null`.
pub fn json_number(value: Float64) -> Str
  ensures: value.is_finite() => result.parse_float() == Ok(value)
{
  if !value.is_finite() { return "null"; }
  if value == 0.0 && value.to_bits() != 0 { return "-0"; }
  if let Some(whole) = JsonValue.Number(value).as_int() { return whole.to_str(); }
  exact_text(value)
}

fn write_value(text: &mut Str, value: &JsonValue) {
  match value {
    JsonValue.Null => text.append("null"),
    JsonValue.Bool(truth) => text.append(truth.to_str()),
    JsonValue.Number(number) => text.append(json_number(number)),
    JsonValue.String(string) => write_string(text, string),
    JsonValue.Array(items) => {
      text.push('[');
      for index in 0..items.len() {
        if index > 0 { text.append(", "); }
        write_value(text, &items[index]);
      }
      text.push(']');
    }
    JsonValue.Object(entries) => {
      var is_first = true;
      text.push('{');
      for (key, member) in entries {
        if !is_first { text.append(", "); }
        write_string(text, key);
        text.append(": ");
        write_value(text, &member);
        is_first = false;
      }
      text.push('}');
    }
  }
}

#[inline]
fn write_string(text: &mut Str, value: Str) {
  text.push('"');
  if is_plain(value.as_bytes()) {
    text.append(value);
  } else {
    write_escaped(text, value);
  }
  text.push('"');
}

/// Whether every byte is ASCII that needs no escape.
#[inline]
fn is_plain(bytes: Slice[UInt8]) -> Bool {
  if bytes.len() < 8 {
    return bytes.all(|byte| byte is 0x20..0x80 && !(byte as Char is '"' | '\\'));
  }
  // Each term borrows, and so sets a top bit, where a byte is a control, a quote or a backslash.
  let ones: UInt64 = 0x0101010101010101;
  var marks: UInt64 = 0;
  for step in 0..bytes.len().div_ceil(8) {
    let word = bytes.read_le[UInt64]((8 * step).min(bytes.len() - 8));
    marks |= word | word - 0x20 * ones | (word ^ 0x22 * ones) - ones | (word ^ 0x5c * ones) - ones;
  }
  marks & 0x80 * ones == 0
}

fn write_escaped(text: &mut Str, value: Str) {
  for character in value { write_character(text, character); }
}

#[inline]
fn write_character(text: &mut Str, character: Char) {
  match character {
    '"' => text.append("\\\""),
    '\\' => text.append("\\\\"),
    '\b' => text.append("\\b"),
    '\f' => text.append("\\f"),
    '\n' => text.append("\\n"),
    '\r' => text.append("\\r"),
    '\t' => text.append("\\t"),
    '\0'..' ' => text.append("\\u" + (character as Int).to_hex(4)),
    _ => text.push(character),
  }
}

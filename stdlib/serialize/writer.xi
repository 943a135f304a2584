// Writes JSON that reads back as the same value.
module xiom.serialize.writer

use xiom.prelude.floats.exact_text;
use xiom.serialize.value.JsonValue;

/// The value on one line, with a space after each `,` and `:`.
pub fn JsonValue.to_str(&self) -> Str {
  var text = "";
  write_value(&mut text, self);
  text
}

/// `value` in quotes, with escapes. Bytes that are not UTF-8 become U+FFFD.
pub fn json_string(value: Str) -> Str {
  var text = "";
  write_string(&mut text, value);
  text
}

/// Enough digits to read back as `value`. JSON has no NaN or infinity, so those give `null`.
pub fn json_number(value: Float64) -> Str {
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
      text.append("[");
      for index in 0..items.len() {
        if index > 0 { text.append(", "); }
        write_value(text, &items[index]);
      }
      text.append("]");
    }
    JsonValue.Object(entries) => {
      var separator = "";
      text.append("{");
      for (key, member) in entries {
        text.append(separator);
        write_string(text, key);
        text.append(": ");
        write_value(text, &member);
        separator = ", ";
      }
      text.append("}");
    }
  }
}

fn write_string(text: &mut Str, value: Str) {
  text.append("\"");
  if value.as_bytes().all(|byte| byte is 0x20..0x80 && !(byte as Char is '"' | '\\')) {
    text.append(value);
  } else {
    for character in value { write_character(text, character); }
  }
  text.append("\"");
}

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

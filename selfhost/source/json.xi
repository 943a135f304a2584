// Writes JSON text.
module selfhost.source.json

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
pub fn quote(text: Str) -> Str {
  var quoted = "\"";
  for character in text.chars() {
    match character {
      '"' => quoted += "\\\"",
      '\\' => quoted += "\\\\",
      '\n' => quoted += "\\n",
      '\0'..='\x1F' => quoted += "\\u" + (character as Int).to_hex(4),
      _ => quoted.push(character),
    }
  }
  quoted + "\""
}

/// An object, from names and values that are JSON already.
pub fn object(members: Slice[(Str, Str)]) -> Str {
  var parts = Vec[Str].new();
  for (name, value) in members { parts.push(quote(name) + ":" + value); }
  "{" + parts.join(",") + "}"
}

/// An array of values that are JSON already.
pub fn array(elements: Slice[Str]) -> Str { "[" + elements.join(",") + "]" }

// What the compiler needs to know about UTF-8 and about how characters are shown.
module selfhost.source.unicode

/// True for every byte of a UTF-8 character but the first.
pub fn is_continuation(byte: UInt8) -> Bool { byte & 0xC0 == 0x80 }

pub fn is_scalar(code: Int) -> Bool { code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF) }

/// Where a text shows that it was saved in a way that cannot be read, and what to do about it.
pub type Misfit = { offset: Int; problem: Str; help: Str; }

/// Looks at `text` from `start` on. UTF-16 with no byte order mark starts with a zero byte, or has
/// one second. With no line feeds, its first comment would hide all the rest.
pub fn find_misfit(text: Str, start: Int, is_ascii: Bool) -> Option[Misfit] {
  var stray = text.slice(0, text.len().min(2)).find("\0");
  if !is_ascii && text.slice(start, text.len()).find_invalid_utf8() is Some(distance) {
    stray = Some(start + distance);
  }
  if stray is Some(offset) {
    return Some(Misfit{ offset, problem: "is not UTF-8", help: "save it in the UTF-8 encoding" });
  }
  if text.contains("\n") { return None; }
  Some(Misfit{
    offset: text.trim_end().find("\r")?,
    problem: "ends its lines with a carriage return alone",
    help: "save it with LF or CRLF line ends",
  })
}

/// Characters that would steer a terminal, or reorder the text around them.
pub fn is_control(character: Char) -> Bool {
  match character as Int {
    0..=0x1F | 0x7F..=0x9F | 0x202A..=0x202E | 0x2066..=0x2069 => true,
    _ => false,
  }
}

/// How many columns a terminal gives a character.
pub fn width(character: Char) -> Int {
  match character as Int {
    0x300..=0x36F | 0x200B..=0x200F | 0xFE00..=0xFE0F | 0xFEFF => 0,
    0x1100..=0x115F | 0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF | 0xFF01..=0xFF60 => 2,
    0x1F300..=0x1F64F | 0x1F680..=0x1F6FF | 0x1F900..=0x1FAFF | 0x20000..=0x3FFFD => 2,
    _ => 1,
  }
}

/// A character as a message shows it, with its code if it is not plain ASCII.
pub fn describe(character: Char) -> Str {
  let code = "U+" + (character as Int).to_hex(4).to_uppercase();
  if is_control(character) { return code; }
  let quoted = "`" + character.to_str() + "`";
  if character > '~' { quoted + " (" + code + ")" } else { quoted }
}

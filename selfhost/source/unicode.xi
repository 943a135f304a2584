// What the compiler needs to know about UTF-8 and about how characters are shown.
module selfhost.source.unicode

/// True for every byte of a UTF-8 character but the first.
pub fn is_continuation(byte: UInt8) -> Bool { byte & 0xC0 == 0x80 }

pub fn is_scalar(code: Int) -> Bool { code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF) }

/// Where the first sequence starts that RFC 3629 does not allow.
pub fn first_invalid_byte(bytes: Slice[UInt8]) -> Option[Int] {
  var offset = 0;
  while offset < bytes.len() {
    let length = sequence_length(bytes, offset);
    if length == 0 { return Some(offset); }
    offset += length;
  }
  None
}

/// The number of bytes in the character at `offset`, or 0 if it is malformed.
pub fn sequence_length(bytes: Slice[UInt8], offset: Int) -> Int {
  let first = bytes[offset] as Int;
  if first < 0x80 { return 1; }
  if first < 0xC0 || first > 0xF7 { return 0; }
  let (length, least) = if first < 0xE0 {
    (2, 0x80)
  } elif first < 0xF0 {
    (3, 0x800)
  } else {
    (4, 0x10000)
  };
  if offset + length > bytes.len() { return 0; }
  var code = first & (0x7F >> length);
  for byte in bytes.slice(offset + 1, offset + length) {
    if !is_continuation(byte) { return 0; }
    code = code << 6 | byte as Int & 0x3F;
  }
  if code >= least && is_scalar(code) { length } else { 0 }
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
  let code = "U+" + hexadecimal(character as Int, 4);
  if is_control(character) { return code; }
  let quoted = "`" + character.to_str() + "`";
  if character > '~' { quoted + " (" + code + ")" } else { quoted }
}

/// Upper-case digits, at least `least_digits` of them.
pub fn hexadecimal(value: Int, least_digits: Int) -> Str {
  let last = "0123456789ABCDEF".slice(value & 15, (value & 15) + 1);
  if value < 16 && least_digits <= 1 { last } else { hexadecimal(value >> 4, least_digits - 1) + last }
}

// Shortening, escaping and enciphering strings.
module xiom.string.rewrite

use xiom.iter;
use xiom.methods;

/// Each character that has an escape, and the letter that stands for it.
const ESCAPED: Str = "\n\t\r\\\"";
const ESCAPE_LETTERS: Str = "ntr\\\"";

/// `text` between spaces, `width` bytes in all. An odd space goes on the right.
pub fn str_center(text: Str, width: Int) -> Str
  ensures: result.len() == text.len().max(width)
{
  let spare = width.saturating_sub(text.len());
  " ".repeat(spare / 2) + text + " ".repeat(spare - spare / 2)
}

/// At most the first `limit` bytes, with no character cut in two.
pub fn str_truncate_utf8(text: Str, limit: Int) -> Str
  ensures: text.starts_with(result) && result.len() <= limit.max(0)
{
  var end = limit.clamp(0, text.len());
  while end > 0 && !text.is_char_boundary(end) { end -= 1; }
  text.slice(0, end)
}

/// At most `limit` bytes, with `...` in place of the middle.
pub fn str_abbreviate(text: Str, limit: Int) -> Str
  ensures: result.len() <= limit.max(0)
{
  if text.len() <= limit || limit < 4 { return str_truncate_utf8(text, limit); }
  var tail = text.len() - (limit - 3) / 2;
  while !text.is_char_boundary(tail) { tail += 1; }
  str_truncate_utf8(text, (limit - 2) / 2) + "..." + text.slice(tail, text.len())
}

/// The first `kept` bytes, and a star for each of the rest.
pub fn str_obfuscate(text: Str, kept: Int) -> Str
  ensures: result.len() == text.len()
{
  let shown = str_truncate_utf8(text, kept);
  shown + "*".repeat(text.len() - shown.len())
}

/// The characters, last first.
pub fn str_reverse(text: Str) -> Str
  ensures: result.char_count() == text.char_count()
{
  text.chars().rev().join("")
}

/// Replaces each byte of `old` by the one at the same place in `new`, or removes it if `new` is
/// too short.
pub fn str_translate(text: Str, old: Str, new: Str) -> Str
  ensures: result.len() <= text.len()
{
  var bytes = Vec[UInt8].with_capacity(text.len());
  for byte in text.as_bytes() {
    match old.as_bytes().index_of(&byte) {
      Some(place) => if place < new.len() { bytes.push(new.as_bytes()[place]); },
      None => bytes.push(byte),
    }
  }
  Str.from_utf8(&bytes)
}

/// Writes line breaks, tabs, backslashes and double quotes as a string literal would.
pub fn str_escape(text: Str) -> Str
  ensures: str_unescape(result) == text
{
  var escaped = "";
  for index in 0..text.len() {
    let byte = text.slice(index, index + 1);
    escaped += match ESCAPED.find(byte) {
      Some(place) => "\\" + ESCAPE_LETTERS.slice(place, place + 1),
      None => byte,
    };
  }
  escaped
}

/// Undoes `str_escape`. Any other backslash stays.
pub fn str_unescape(text: Str) -> Str
  ensures: result.len() <= text.len()
{
  var plain = "";
  var index = 0;
  while index < text.len() {
    let is_escape = text.char_at(index) == '\\' && index + 1 < text.len();
    if is_escape && ESCAPE_LETTERS.find(text.slice(index + 1, index + 2)) is Some(place) {
      plain += ESCAPED.slice(place, place + 1);
      index += 2;
    } else {
      plain += text.slice(index, index + 1);
      index += 1;
    }
  }
  plain
}

/// Each word with a capital first, and the rest in lower case.
pub fn str_title_case(text: Str) -> Str
  ensures: result.len() == text.len()
{
  var bytes = text.to_lowercase().as_bytes().to_vec();
  for index in 0..bytes.len() {
    if index == 0 || (bytes[index - 1] as Char).is_whitespace() {
      bytes[index] = (bytes[index] as Char).to_uppercase() as UInt8;
    }
  }
  Str.from_utf8(&bytes)
}

/// Each letter in its other case.
pub fn str_swap_case(text: Str) -> Str
  ensures: result.len() == text.len()
{
  map_bytes(text, |byte| if is_letter(byte) { byte ^ 32 } else { byte })
}

/// Each letter moved `shift` places on in the alphabet.
pub fn str_caesar(text: Str, shift: Int) -> Str
  ensures: result.len() == text.len()
{
  map_letters(text, |place| (place + shift % 26).rem_euclid(26))
}

/// Each letter moved 13 places on in the alphabet.
pub fn str_rot13(text: Str) -> Str
  ensures: str_caesar(result, 13) == text
{
  str_caesar(text, 13)
}

/// Each letter replaced by its mirror in the alphabet.
pub fn str_atbash(text: Str) -> Str
  ensures: result.len() == text.len()
{
  map_letters(text, |place| 25 - place)
}

/// Each of the 94 visible ASCII characters moved 47 places on.
pub fn str_rot47(text: Str) -> Str
  ensures: result.len() == text.len()
{
  map_bytes(
    text,
    |byte| if (byte as Char).is_ascii_graphic() { 33 + (byte + 14) % 94 } else { byte },
  )
}

fn is_letter(byte: Int) -> Bool { (byte as Char).is_alphabetic() }

/// `convert` takes and gives a place in the alphabet, from 0.
fn map_letters(text: Str, convert: impl fn(Int) -> Int) -> Str {
  map_bytes(
    text,
    |byte| if is_letter(byte) { (byte & ~31) + 1 + convert((byte & 31) - 1) } else { byte },
  )
}

fn map_bytes(text: Str, convert: impl fn(Int) -> Int) -> Str {
  Str.from_utf8(&text.bytes().map(|byte| convert(byte) as UInt8).collect())
}

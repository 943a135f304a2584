// Strings, as free functions. Offsets and widths are bytes; case and blanks are ASCII's.
module xiom.string

pub use xiom.string.rewrite.*;

/// The number of bytes.
pub fn str_len(text: Str) -> Int
  ensures: result >= text.char_count()
{
  text.len()
}

/// The number of characters.
pub fn char_count(text: Str) -> Int
  ensures: result >= 0 && result <= text.len()
{
  text.char_count()
}

/// Whether there are no bytes.
pub fn is_empty(text: Str) -> Bool
  ensures: result == (text == "")
{
  text.is_empty()
}

/// One string and then the other.
pub fn str_concat(first: Str, second: Str) -> Str
  ensures: result.len() == first.len() + second.len()
  ensures: result.starts_with(first) && result.ends_with(second)
{
  first + second
}

/// The bytes from `start` up to `end`, both kept within the string.
pub fn str_slice(text: Str, start: Int, end: Int) -> Str
  ensures: text.contains(result)
{
  text.slice(start, end)
}

/// Whether `part` occurs in `text`.
pub fn str_contains(text: Str, part: Str) -> Bool
  ensures: result == text.find(part).is_some()
{
  text.contains(part)
}

/// Whether `text` begins with `part`.
pub fn str_starts_with(text: Str, part: Str) -> Bool
  ensures: result == (text.find(part) == Some(0))
{
  text.starts_with(part)
}

/// Whether `text` ends with `part`.
pub fn str_ends_with(text: Str, part: Str) -> Bool
  ensures: result => text.contains(part)
{
  text.ends_with(part)
}

/// Whether one of `parts` occurs in `text`.
pub fn str_contains_any(text: Str, parts: Slice[Str]) -> Bool
  ensures: result => !parts.is_empty()
{
  parts.any(|part| text.contains(part))
}

/// Whether `text` begins with one of `parts`.
pub fn str_starts_with_any(text: Str, parts: Slice[Str]) -> Bool
  ensures: result => !parts.is_empty()
{
  parts.any(|part| text.starts_with(part))
}

/// Whether `text` ends with one of `parts`.
pub fn str_ends_with_any(text: Str, parts: Slice[Str]) -> Bool
  ensures: result => !parts.is_empty()
{
  parts.any(|part| text.ends_with(part))
}

/// Where `part` first occurs.
pub fn index_of(text: Str, part: Str) -> Option[Int]
  ensures: result is Some(index) => text.slice(index, index + part.len()) == part
{
  text.find(part)
}

/// Where `part` last occurs.
pub fn last_index_of(text: Str, part: Str) -> Option[Int]
  ensures: result is Some(index) => text.slice(index, index + part.len()) == part
{
  text.rfind(part)
}

/// The character that starts at byte `index`.
pub fn char_at(text: Str, index: Int) -> Option[Char]
  ensures: result.is_some() => !text.is_empty()
{
  if index >= 0 && index < text.len() { Some(text.char_at(index)) } else { None }
}

/// The byte at `index`, or 0 if there is none.
pub fn byte_at(text: Str, index: Int) -> UInt8
  ensures: index < 0 || index >= text.len() => result == 0
{
  text.byte_at(index) as UInt8
}

/// Orders strings by their bytes: -1, 0 or 1.
pub fn str_compare(first: Str, second: Str) -> Int
  ensures: result.abs() <= 1 && (result == 0) == (first == second)
{
  first.compare(&second)
}

/// The pieces between the occurrences of `separator`, empty ones too.
pub fn str_split(text: Str, separator: Str) -> Vec[Str]
  ensures: !separator.is_empty() => result.join(separator) == text
{
  text.split(separator)
}

/// The pieces between line feeds. Unlike the method, this keeps each CR and a last empty piece.
pub fn lines(text: Str) -> Vec[Str]
  ensures: result.join("\n") == text
{
  text.split("\n")
}

/// The words between blanks.
pub fn words(text: Str) -> Vec[Str]
  ensures: result.none(|word| word.is_empty() || word.contains(" "))
{
  text.split_whitespace()
}

/// The string without blanks at either end.
pub fn str_trim(text: Str) -> Str
  ensures: text.contains(result)
{
  text.trim()
}

/// The string without blanks at its start.
pub fn str_trim_start(text: Str) -> Str
  ensures: text.contains(result)
{
  text.trim_start()
}

/// The string without blanks at its end.
pub fn str_trim_end(text: Str) -> Str
  ensures: text.contains(result)
{
  text.trim_end()
}

/// The string in upper case.
pub fn str_upper(text: Str) -> Str
  ensures: result.len() == text.len() && result.eq_ignore_ascii_case(text)
{
  text.to_uppercase()
}

/// The string in lower case.
pub fn str_lower(text: Str) -> Str
  ensures: result.len() == text.len() && result.eq_ignore_ascii_case(text)
{
  text.to_lowercase()
}

/// Reads a decimal integer, with an optional sign and no blanks.
pub fn str_to_int(text: Str) -> Result[Int, Str]
  ensures: result.is_ok() => !text.is_empty()
{
  text.parse_int()
}

/// Reads a decimal number, with an optional sign, point and exponent.
pub fn str_to_float(text: Str) -> Result[Float64, Str]
  ensures: result.is_ok() => !text.is_empty()
{
  text.parse_float()
}

/// What follows `part`, if `text` begins with it.
pub fn str_strip_prefix(text: Str, part: Str) -> Option[Str]
  ensures: result is Some(rest) => part + rest == text
{
  text.strip_prefix(part)
}

/// What comes before `part`, if `text` ends with it.
pub fn str_strip_suffix(text: Str, part: Str) -> Option[Str]
  ensures: result is Some(rest) => rest + part == text
{
  text.strip_suffix(part)
}

/// `text` with each `old` replaced by `new`.
pub fn replace(text: Str, old: Str, new: Str) -> Str
  ensures: !text.contains(old) => result == text
{
  text.replace(old, new)
}

/// `text`, `count` times over.
pub fn str_repeat(text: Str, count: Int) -> Str
  ensures: result.len() == text.len() * count.max(0)
{
  text.repeat(count)
}

/// `text` with `filler` in front, once for each byte that it is short of `width`.
pub fn str_pad_left(text: Str, width: Int, filler: Char) -> Str
  ensures: result.len() >= width && result.ends_with(text)
{
  filler.to_str().repeat(width.saturating_sub(text.len())) + text
}

/// `text` with `filler` after it, once for each byte that it is short of `width`.
pub fn str_pad_right(text: Str, width: Int, filler: Char) -> Str
  ensures: result.len() >= width && result.starts_with(text)
{
  text + filler.to_str().repeat(width.saturating_sub(text.len()))
}

/// A pattern with nothing to fill in is its own text.
pub fn format(pattern: Str) -> Str
  ensures: result == pattern
{
  pattern
}

pub use xiom.fmt.format1;
pub use xiom.fmt.format2;
pub use xiom.string.char_count as str_count_chars;
pub use xiom.string.index_of as str_index_of;
pub use xiom.string.is_empty as str_is_empty;
pub use xiom.string.last_index_of as str_rindex_of;
pub use xiom.string.replace as str_replace_all;
pub use xiom.string.str_len as byte_count;
pub use xiom.string.str_lower as str_lowercase;
pub use xiom.string.str_upper as str_uppercase;

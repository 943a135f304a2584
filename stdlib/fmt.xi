// Putting values into text.
module xiom.fmt

pub use xiom.fmt.layout.*;
pub use xiom.fmt.printf.*;
pub use xiom.fmt.scanf.*;
pub use xiom.io.*;

/// Can write itself to a `Formatter`.
pub interface Display { fn fmt(&self, formatter: &mut Formatter) -> Result[(), FmtError]; }

/// Why a value could not be written.
pub type FmtError = { message: Str; }

/// Text being built. The three settings are there for a type's own `fmt` to read.
pub type Formatter = { buf: Str; width: Int; precision: Int; align: Int; }

/// The message.
pub fn FmtError.to_str(&self) -> Str
  ensures: result == self.message
{
  self.message
}

/// No text yet.
pub fn Formatter.new() -> Formatter
  ensures: result.finish().is_empty()
{
  Formatter{ buf: "", width: 0, precision: 6, align: 0 }
}

/// Adds `text`.
pub fn Formatter.write_str(&mut self, text: Str) -> Result[(), FmtError]
  ensures: result.is_ok() && self.buf.ends_with(text)
{
  self.buf += text;
  Ok(())
}

/// Adds the number's text.
pub fn Formatter.write_int(&mut self, number: Int) -> Result[(), FmtError]
  ensures: result.is_ok() => self.buf.len() > self.buf.len()@pre
{
  self.write_str(number.to_str())
}

/// Adds the number's text.
pub fn Formatter.write_float(&mut self, number: Float64) -> Result[(), FmtError]
  ensures: result.is_ok() => self.buf.len() > self.buf.len()@pre
{
  self.write_str(number.to_str())
}

/// Adds `true` or `false`.
pub fn Formatter.write_bool(&mut self, flag: Bool) -> Result[(), FmtError]
  ensures: result.is_ok() => self.buf.len() > self.buf.len()@pre
{
  self.write_str(flag.to_str())
}

/// The text so far.
pub fn Formatter.finish(&self) -> Str
  ensures: result == self.buf
{
  self.buf
}

/// `pattern` with each `{}` replaced by the next of `parts`, for as long as there are any.
pub fn fill(pattern: Str, parts: Slice[Str]) -> Str
  ensures: parts.is_empty() => result == pattern
{
  var text = "";
  var rest = pattern;
  for part in parts {
    if rest.split_once("{}") is Some((before, after)) {
      text += before + part;
      rest = after;
    }
  }
  text + rest
}

/// `pattern` with its first `{}` replaced by the text of `value`.
pub fn format1[T](pattern: Str, value: T) -> Str
  ensures: !pattern.contains("{") && !pattern.contains("}") => result == pattern
{
  fill(pattern, [value.to_str()])
}

/// Like `format1`, for two values.
pub fn format2[T, U](pattern: Str, first: T, second: U) -> Str
  ensures: !pattern.contains("{") && !pattern.contains("}") => result == pattern
{
  fill(pattern, [first.to_str(), second.to_str()])
}

/// Like `format1`, for three values.
pub fn format3[T, U, V](pattern: Str, first: T, second: U, third: V) -> Str
  ensures: !pattern.contains("{") && !pattern.contains("}") => result == pattern
{
  fill(pattern, [first.to_str(), second.to_str(), third.to_str()])
}

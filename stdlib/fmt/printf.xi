// C's formats, with `%b` for binary. Each function fills in values of one kind.
module xiom.fmt.printf

use xiom.methods;
use xiom.prelude.floats.float_text;
use xiom.string.rewrite.str_truncate_utf8;

/// One `%` and what follows it, up to `end` in the format.
pub type Conversion = { flags: Str; width: Int; precision: Option[Int]; letter: Char; end: Int; }

const SIZE_LIMIT: Int = 1 << 20;

/// Fills in `%d %i %u %x %X %o %b`.
pub fn sprintf_i(format: Str, values: Slice[Int]) -> Result[Str, Str]
  ensures: !format.contains("%") && values.is_empty() => result == Ok(format)
{
  expand(format, values, "diuxXob", integer_text)
}

/// Fills in `%f %e %E %g %G`.
pub fn sprintf_f(format: Str, values: Slice[Float64]) -> Result[Str, Str]
  ensures: !format.contains("%") && values.is_empty() => result == Ok(format)
{
  expand(format, values, "fFeEgG", real_text)
}

/// Fills in `%s`.
pub fn sprintf_s(format: Str, values: Slice[Str]) -> Result[Str, Str]
  ensures: !format.contains("%") && values.is_empty() => result == Ok(format)
{
  expand(format, values, "s", string_text)
}

/// `sprintf_i` of one value.
pub fn sprintf_i1(format: Str, value: Int) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_i(format, [value])
}

/// `sprintf_i` of two values.
pub fn sprintf_i2(format: Str, first: Int, second: Int) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_i(format, [first, second])
}

/// `sprintf_f` of one value.
pub fn sprintf_f1(format: Str, value: Float64) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_f(format, [value])
}

/// `sprintf_f` of two values.
pub fn sprintf_f2(format: Str, first: Float64, second: Float64) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_f(format, [first, second])
}

/// `sprintf_s` of one value.
pub fn sprintf_s1(format: Str, value: Str) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_s(format, [value])
}

/// `sprintf_s` of two values.
pub fn sprintf_s2(format: Str, first: Str, second: Str) -> Result[Str, Str]
  ensures: !format.contains("%") => result.is_err() || result == Ok(format)
{
  sprintf_s(format, [first, second])
}

fn expand[T](
  format: Str,
  values: Slice[T],
  letters: Str,
  render: impl fn(&Conversion, T) -> Str,
) -> Result[Str, Str] {
  var text = "";
  var start = 0;
  var used = 0;
  while let Some(percent) = format.find_from("%", start) {
    let conversion = Conversion.parse(format, percent)?;
    text += format.slice(start, percent);
    start = conversion.end;
    if conversion.letter == '%' {
      text += "%";
    } elif letters.contains(conversion.letter.to_str()) {
      text += render(&conversion, values.get(used).ok_or("too few values for the format")?);
      used += 1;
    } else {
      return Err("the conversion " + format.slice(percent, start) + " does not fit the values");
    }
  }
  Ok(text + format.slice(start, format.len()))
}

/// Reads the conversion whose `%` is at `percent`.
pub fn Conversion.parse(format: Str, percent: Int) -> Result[Conversion, Str]
  ensures: result is Ok(found) => found.end > percent + 1 && found.end <= format.len()
{
  let after_flags = skip(format, percent + 1, "-+ #0*");
  var end = skip(format, after_flags, "0123456789");
  let width = parse_size(format.slice(after_flags, end))?;
  var precision: Option[Int] = None;
  if format.char_at(end) == '.' {
    let start = end + 1;
    end = skip(format, start, "0123456789");
    precision = Some(parse_size(format.slice(start, end))?);
  }
  end = skip(format, end, "hlLzjt");
  if end >= format.len() { return Err("the format ends inside a conversion"); }
  let flags = format.slice(percent + 1, after_flags);
  Ok(Conversion{
    flags: flags,
    width: width,
    precision: precision,
    letter: format.char_at(end),
    end: end + 1,
  })
}

/// The first place from `index` on whose byte is not one of `bytes`.
pub fn skip(text: Str, index: Int, bytes: Str) -> Int
  requires: index >= 0
  ensures: result >= index@pre
{
  while index < text.len() && bytes.contains(text.slice(index, index + 1)) { index += 1; }
  index
}

fn parse_size(digits: Str) -> Result[Int, Str] {
  ("0" + digits)
    .parse_int()
    .ok()
    .filter(|size| *size <= SIZE_LIMIT)
    .ok_or("a width or precision is too large")
}

/// The radix of an integer conversion.
pub fn Conversion.radix(&self) -> Int
  ensures: result is 2 | 8 | 10 | 16
{
  match self.letter { 'x' | 'X' => 16, 'o' => 8, 'b' => 2, _ => 10 }
}

fn Conversion.sign(&self, negative: Bool) -> Str {
  if negative {
    "-"
  } elif self.flags.contains("+") {
    "+"
  } elif self.flags.contains(" ") {
    " "
  } else {
    ""
  }
}

fn Conversion.pad(&self, prefix: Str, body: Str, allows_zeros: Bool) -> Str {
  let spare = self.width - prefix.len() - body.len();
  let text = if self.flags.contains("-") {
    prefix + body + " ".repeat(spare)
  } elif self.flags.contains("0") && allows_zeros {
    prefix + "0".repeat(spare) + body
  } else {
    " ".repeat(spare) + prefix + body
  };
  if self.letter.is_uppercase() { text.to_uppercase() } else { text }
}

fn integer_text(conversion: &Conversion, value: Int) -> Str {
  let is_signed = conversion.letter is ('d' | 'i');
  let magnitude = (if is_signed { value.abs() } else { value }) as UInt;
  let digits = if value == 0 && conversion.precision == Some(0) {
    ""
  } else {
    magnitude.to_str_radix(conversion.radix())
  };
  var prefix = if is_signed { conversion.sign(value < 0) } else { "" };
  if conversion.flags.contains("#") && value != 0 {
    prefix += match conversion.radix() { 16 => "0x", 8 => "0", 2 => "0b", _ => "" };
  }
  conversion.pad(
    prefix,
    digits.pad_start(conversion.precision.unwrap_or(0), '0'),
    conversion.precision.is_none(),
  )
}

fn real_text(conversion: &Conversion, value: Float64) -> Str {
  let format =
    "%." + conversion.precision.unwrap_or(6).to_str() + conversion.letter.to_lowercase().to_str();
  conversion.pad(
    conversion.sign(value.signum() < 0.0),
    float_text(value.abs(), format),
    value.is_finite(),
  )
}

fn string_text(conversion: &Conversion, value: Str) -> Str {
  conversion.pad("", str_truncate_utf8(value, conversion.precision.unwrap_or(value.len())), false)
}

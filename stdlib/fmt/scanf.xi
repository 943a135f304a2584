// Reading text by C's formats. `%*d` and the like read a field and drop it.
module xiom.fmt.scanf

use xiom.fmt.printf.Conversion;
use xiom.fmt.printf.skip;
use xiom.iter;

/// The fields that a format found. `convs` has the code point of each one's conversion letter.
pub type ScanResult = { is_ok: Bool; convs: Vec[Int]; texts: Vec[Str]; error: Str; }

/// The first eight numbers that a format found.
pub type FloatScan = {
  is_ok: Bool;
  count: Int;
  v0: Float64;
  v1: Float64;
  v2: Float64;
  v3: Float64;
  v4: Float64;
  v5: Float64;
  v6: Float64;
  v7: Float64;
  error: Str;
}

type Field = { conversion: Conversion; text: Str; }

const DIGITS: Str = "0123456789";

/// The text of each field.
pub fn sscanf(text: Str, format: Str) -> Result[Vec[Str], Str]
  ensures: result is Ok(fields) => fields.none(|field| field.is_empty())
{
  let fields = scan(text, format)?;
  Ok(fields.iter().map(|field| field.text).collect())
}

/// Each field as an integer.
pub fn sscanf_ints(text: Str, format: Str) -> Result[Vec[Int], Str]
  ensures: result is Ok(numbers) => numbers.len() <= text.len()
{
  var numbers = Vec[Int].new();
  for field in scan(text, format)? {
    numbers.push(
      field.text.to_lowercase().replace("0x", "").parse_int_radix(field.conversion.radix())?,
    );
  }
  Ok(numbers)
}

/// Each field as a float.
pub fn sscanf_floats(text: Str, format: Str) -> FloatScan
  ensures: result.count <= 8 && result.is_ok == result.error.is_empty()
{
  let outcome = scan_floats(text, format);
  let found = outcome.clone().unwrap_or([]);
  let at = |index: Int| found.get(index).unwrap_or(0.0);
  FloatScan{
    is_ok: outcome.is_ok(),
    count: found.len(),
    error: outcome.err().unwrap_or(""),
    v0: at(0),
    v1: at(1),
    v2: at(2),
    v3: at(3),
    v4: at(4),
    v5: at(5),
    v6: at(6),
    v7: at(7),
  }
}

fn scan_floats(text: Str, format: Str) -> Result[Vec[Float64], Str] {
  var numbers = Vec[Float64].new();
  for field in scan(text, format)? { numbers.push(field.text.parse_float()?); }
  if numbers.len() > 8 { Err("more than eight fields") } else { Ok(numbers) }
}

fn scan(text: Str, format: Str) -> Result[Vec[Field], Str] {
  var fields = Vec[Field].new();
  var rest = text;
  var index = 0;
  while index < format.len() {
    if format.char_at(index).is_whitespace() {
      rest = rest.trim_start();
      index += 1;
    } elif format.char_at(index) != '%' {
      rest = rest.strip_prefix(format.slice(index, index + 1))
        .ok_or("the text does not match the format")?;
      index += 1;
    } else {
      let conversion = Conversion.parse(format, index)?;
      if conversion.letter != 'c' { rest = rest.trim_start(); }
      let length = field_length(
        &conversion,
        if conversion.width > 0 { rest.slice(0, conversion.width) } else { rest },
      )?;
      if length == 0 { return Err("no text for " + format.slice(index, conversion.end)); }
      if !conversion.flags.contains("*") && conversion.letter != '%' {
        fields.push(Field{ conversion: conversion, text: rest.slice(0, length) });
      }
      rest = rest.slice(length, rest.len());
      index = conversion.end;
    }
  }
  Ok(fields)
}

fn field_length(conversion: &Conversion, text: Str) -> Result[Int, Str] {
  let signed = skip(text.slice(0, 1), 0, "+-");
  let end = match conversion.letter {
    '%' => return Ok(text.starts_with("%") as Int),
    'c' => return Ok(if conversion.width > 0 {
      text.len()
    } else {
      text.char_at(0).len_utf8().min(text.len())
    }),
    's' => return Ok(
      text.bytes().position(|byte| (*byte as Char).is_whitespace()).unwrap_or(text.len()),
    ),
    'd' | 'i' | 'u' | 'o' | 'b' => skip(text, signed, DIGITS.slice(0, conversion.radix())),
    'x' | 'X' => {
      let has_prefix = text.slice(signed, signed + 2).to_lowercase() == "0x";
      skip(text, signed + 2 * has_prefix as Int, DIGITS + "abcdefABCDEF")
    }
    'f' | 'e' | 'E' | 'g' | 'G' => float_end(text, signed),
    other => return Err("unknown conversion %" + other.to_str()),
  };
  Ok(if end > signed { end } else { 0 })
}

fn float_end(text: Str, start: Int) -> Int {
  var end = skip(text, start, DIGITS);
  if text.char_at(end) == '.' { end = skip(text, end + 1, DIGITS); }
  if end == start || text.char_at(end).to_lowercase() != 'e' { return end; }
  let digits = skip(text.slice(0, end + 2), end + 1, "+-");
  if text.char_at(digits).is_digit() { skip(text, digits, DIGITS) } else { end }
}

// Conversions between numbers, characters and text.
module xiom.convert

use xiom.methods;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Can be made from a `T`. `?` converts errors this way.
pub interface From[T] { fn from(value: T) -> Self; }

/// Can become a `T`.
pub interface Into[T] { fn into(&self) -> T; }

/// Can be read from text.
pub interface FromStr { fn from_str(text: Str) -> Result[Self, Str]; }

/// Can be made from some values of `T`.
pub interface TryFrom[T] { fn try_from(value: T) -> Result[Self, Str]; }

/// Some of its values can become a `T`.
pub interface TryInto[T] { fn try_into(&self) -> Result[T, Str]; }

/// The value itself.
pub fn identity[T](value: T) -> T
  ensures: Sample.of(&result) == Sample.of(&value)@pre
{
  value
}

/// The text of `value`.
pub fn to_string[T](value: T) -> Str
  ensures: Sample.of(&value)@pre.may_become(Sample.Text(result))
{
  value.to_str()
}

/// The nearest float.
pub fn int_to_float(number: Int) -> Float64
  ensures: result.is_finite() && (result < 0.0) == (number < 0)
{
  number as Float64
}

/// The number without its fraction.
pub fn float_to_int(number: Float64) -> Int
  ensures: number.abs() < 1e18 => (number - result as Float64).abs() < 1.0
{
  number as Int
}

/// The number in decimal.
pub fn int_to_string(number: Int) -> Str
  ensures: result.parse_int() == Ok(number)
{
  number.to_str()
}

/// At most 15 significant digits.
pub fn float_to_string(number: Float64) -> Str
  ensures: !result.is_empty()
{
  number.to_str()
}

/// `true` or `false`.
pub fn bool_to_string(flag: Bool) -> Str
  ensures: (result == "true") == flag
{
  flag.to_str()
}

/// The code point.
pub fn char_to_int(character: Char) -> Int
  ensures: result >= 0 && result <= 0x10ffff
{
  character as Int
}

/// The character with this code point, if there is one.
pub fn int_to_char(code: Int) -> Option[Char]
  ensures: result is Some(character) => character as Int == code
{
  if code as Char as Int == code { Some(code as Char) } else { None }
}

/// Such as `3.14`. Halves go away from zero.
pub fn float_to_fixed_str(number: Float64, decimals: Int) -> Str
  ensures: number.is_finite() && decimals > 0 => result.contains(".")
{
  number.to_fixed(decimals)
}

/// Such as `3.14e+00`. Halves go away from zero.
pub fn float_to_sci_str(number: Float64, decimals: Int) -> Str
  ensures: number.is_finite() => result.contains("e")
{
  number.to_scientific(decimals)
}

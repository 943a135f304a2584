// Reading numbers, and all that `xiom.convert` has.
module xiom.convert.parse

pub use xiom.convert.*;

/// Reads a decimal integer, with an optional sign and no blanks.
pub fn parse_int(text: Str) -> Result[Int, Str]
  ensures: result.is_ok() => !text.is_empty()
{
  text.parse_int()
}

/// Reads a decimal number, with an optional sign, point and exponent.
pub fn parse_float(text: Str) -> Result[Float64, Str]
  ensures: result.is_ok() => !text.is_empty()
{
  text.parse_float()
}

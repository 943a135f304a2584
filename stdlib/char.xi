// Characters. The classes are ASCII's, except the four that name parts of Unicode.
module xiom.char

use xiom.methods;

/// Whether this is `0` or `1`.
pub fn is_binary_digit(character: Char) -> Bool
  ensures: result == (character is '0' | '1')
{
  character.to_digit(2).is_some()
}

/// Whether this is `0` to `7`.
pub fn is_octal_digit(character: Char) -> Bool
  ensures: result == (character is '0'..='7')
{
  character.to_digit(8).is_some()
}

/// Whether this is a space, or ASCII that leaves a mark.
pub fn is_ascii_printable(character: Char) -> Bool
  ensures: result == (character.is_ascii() && !character.is_control())
{
  character == ' ' || character.is_ascii_graphic()
}

/// Whether this is a blank, or one of Unicode's spaces and separators.
pub fn is_whitespace_or_separator(character: Char) -> Bool
  ensures: character.is_whitespace() => result
{
  character.is_whitespace()
    || character as Int is (
      0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000
    )
}

/// Whether this is a sign of currency, in Latin-1 or the block for them.
pub fn is_currency(character: Char) -> Bool
  ensures: character.is_ascii() => result == (character == '$')
{
  character as Int is (0x24 | 0xa2..=0xa5 | 0x20a0..=0x20cf)
}

/// Whether this is a mathematical operator, in Latin-1 or the blocks for them.
pub fn is_math_symbol(character: Char) -> Bool
  ensures: result => !character.is_alphanumeric()
{
  "+<=>|~¬±×÷".contains(character.to_str())
    || character as Int is (0x2200..=0x22ff | 0x2a00..=0x2aff)
}

/// Whether this is in one of the blocks of pictures.
pub fn is_emoji(character: Char) -> Bool
  ensures: result => character.len_utf8() >= 3
{
  character as Int is (0x2600..=0x27bf | 0x1f1e6..=0x1f1ff | 0x1f300..=0x1faff)
}

/// Whether this is in one of the blocks of combining marks.
pub fn is_combining_mark(character: Char) -> Bool
  ensures: result => !character.is_ascii()
{
  character as Int is (
    0x300..=0x36f | 0x1ab0..=0x1aff | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f
  )
}

/// Whether this is a sign of currency, an operator, a picture, or an accent that stands alone.
pub fn is_symbol(character: Char) -> Bool
  ensures: result => !character.is_alphanumeric()
{
  is_currency(character)
    || is_math_symbol(character)
    || is_emoji(character)
    || character is ('^' | '`')
}

/// How many bytes the character takes in a string.
pub fn len_utf8(character: Char) -> Int
  ensures: result >= 1 && result <= 4
  ensures: (result == 1) == character.is_ascii()
{
  character.len_utf8()
}

/// Adds the character's bytes to `bytes`.
pub fn encode_utf8(character: Char, bytes: &mut Vec[UInt8])
  ensures: bytes.len() == bytes.len()@pre + character.len_utf8()
{
  bytes.extend(character.to_str().as_bytes());
}

/// The value as a digit in `radix`, which is 2 to 36.
pub fn to_digit(character: Char, radix: Int) -> Option[Int]
  ensures: result is Some(digit) => digit >= 0 && digit < radix
{
  character.to_digit(radix)
}

/// The digit, in upper case, with this value in `radix`, which is 2 to 36.
pub fn from_digit(value: Int, radix: Int) -> Option[Char]
  ensures: result is Some(digit) => digit.to_digit(radix) == Some(value)
{
  Some(Char.from_digit(value, radix)?.to_uppercase())
}

/// The value of a decimal digit.
pub fn char_to_digit_value(character: Char) -> Option[Int]
  ensures: result.is_some() == character.is_digit()
{
  character.to_digit(10)
}

/// The decimal digit with this value.
pub fn digit_value_to_char(value: Int) -> Option[Char]
  ensures: result.is_some() == (value >= 0 && value <= 9)
{
  from_digit(value, 10)
}

/// The same as the method `is_alphabetic`.
pub fn is_alphabetic(character: Char) -> Bool
  ensures: result == (character is 'a'..='z' | 'A'..='Z')
{
  character.is_alphabetic()
}

/// The same as the method `is_alphanumeric`.
pub fn is_alphanumeric(character: Char) -> Bool
  ensures: result == (character is 'a'..='z' | 'A'..='Z' | '0'..='9')
{
  character.is_alphanumeric()
}

/// The same as the method `is_ascii`.
pub fn is_ascii(character: Char) -> Bool
  ensures: result == (character.len_utf8() == 1)
{
  character.is_ascii()
}

/// The same as the method `is_control`.
pub fn is_control(character: Char) -> Bool
  ensures: result => character.is_ascii() && !character.is_ascii_graphic()
{
  character.is_control()
}

/// The same as the method `is_digit`.
pub fn is_digit(character: Char) -> Bool
  ensures: result == character.to_digit(10).is_some()
{
  character.is_digit()
}

/// The same as the method `is_lowercase`.
pub fn is_lowercase(character: Char) -> Bool
  ensures: result == (character.to_uppercase() != character)
{
  character.is_lowercase()
}

/// The same as the method `is_uppercase`.
pub fn is_uppercase(character: Char) -> Bool
  ensures: result == (character.to_lowercase() != character)
{
  character.is_uppercase()
}

/// The same as the method `is_punctuation`.
pub fn is_punctuation(character: Char) -> Bool
  ensures: result => character.is_ascii() && !character.is_alphanumeric()
{
  character.is_punctuation()
}

/// The same as the method `is_whitespace`.
pub fn is_whitespace(character: Char) -> Bool
  ensures: result => character <= ' '
{
  character.is_whitespace()
}

/// The same as the method `is_ascii_graphic`.
pub fn is_ascii_graphic(character: Char) -> Bool
  ensures: result == (character.is_alphanumeric() || character.is_punctuation())
{
  character.is_ascii_graphic()
}

/// Whether this is a hexadecimal digit.
pub fn is_hex_digit(character: Char) -> Bool
  ensures: result == (character is '0'..='9' | 'a'..='f' | 'A'..='F')
{
  character.is_ascii_hexdigit()
}

/// The letter in lower case. Any other character is unchanged.
pub fn to_lowercase(character: Char) -> Char
  ensures: !result.is_uppercase()
  ensures: !character.is_uppercase() => result == character
{
  character.to_lowercase()
}

/// The letter in upper case. Any other character is unchanged.
pub fn to_uppercase(character: Char) -> Char
  ensures: !result.is_lowercase()
  ensures: !character.is_lowercase() => result == character
{
  character.to_uppercase()
}

pub use xiom.char.is_alphabetic as is_ascii_letter;
pub use xiom.char.is_alphabetic as is_letter;
pub use xiom.char.is_control as is_ascii_control;
pub use xiom.char.is_control as is_control_char;
pub use xiom.char.is_digit as is_ascii_digit;
pub use xiom.char.is_digit as is_numeric;
pub use xiom.char.is_hex_digit as is_ascii_hex_digit;
pub use xiom.char.is_lowercase as is_lowercase_ascii;
pub use xiom.char.is_punctuation as is_ascii_punctuation;
pub use xiom.char.is_uppercase as is_uppercase_ascii;
pub use xiom.char.is_whitespace as is_ascii_whitespace;
pub use xiom.char.to_lowercase as to_ascii_lower;
pub use xiom.char.to_uppercase as to_ascii_upper;
pub use xiom.char.to_uppercase as to_title_case;

// What existing programs call in `xiom.char`, with the types that they expect.
use xiom.char;

fn has_is_alphabetic(a: Char) { let _: Bool = char.is_alphabetic(a); }
fn has_is_alphanumeric(a: Char) { let _: Bool = char.is_alphanumeric(a); }
fn has_is_ascii(a: Char) { let _: Bool = char.is_ascii(a); }
fn has_is_control(a: Char) { let _: Bool = char.is_control(a); }
fn has_is_digit(a: Char) { let _: Bool = char.is_digit(a); }
fn has_is_numeric(a: Char) { let _: Bool = char.is_numeric(a); }
fn has_is_lowercase(a: Char) { let _: Bool = char.is_lowercase(a); }
fn has_is_uppercase(a: Char) { let _: Bool = char.is_uppercase(a); }
fn has_is_punctuation(a: Char) { let _: Bool = char.is_punctuation(a); }
fn has_is_whitespace(a: Char) { let _: Bool = char.is_whitespace(a); }
fn has_to_lowercase(a: Char) { let _: Char = char.to_lowercase(a); }
fn has_to_uppercase(a: Char) { let _: Char = char.to_uppercase(a); }
fn has_len_utf8(a: Char) { let _: Int = char.len_utf8(a); }
fn has_encode_utf8(a: Char, b: &mut Vec[UInt8]) { char.encode_utf8(a, b); }
fn has_to_digit(a: Char, b: Int) { let _: Option[Int] = char.to_digit(a, b); }
fn has_from_digit(a: Int, b: Int) { let _: Option[Char] = char.from_digit(a, b); }
fn has_is_letter(a: Char) { let _: Bool = char.is_letter(a); }
fn has_is_control_char(a: Char) { let _: Bool = char.is_control_char(a); }
fn has_is_hex_digit(a: Char) { let _: Bool = char.is_hex_digit(a); }
fn has_is_binary_digit(a: Char) { let _: Bool = char.is_binary_digit(a); }
fn has_is_octal_digit(a: Char) { let _: Bool = char.is_octal_digit(a); }
fn has_is_symbol(a: Char) { let _: Bool = char.is_symbol(a); }
fn has_is_currency(a: Char) { let _: Bool = char.is_currency(a); }
fn has_is_math_symbol(a: Char) { let _: Bool = char.is_math_symbol(a); }
fn has_is_emoji(a: Char) { let _: Bool = char.is_emoji(a); }
fn has_is_combining_mark(a: Char) { let _: Bool = char.is_combining_mark(a); }
fn has_is_ascii_letter(a: Char) { let _: Bool = char.is_ascii_letter(a); }
fn has_is_ascii_digit(a: Char) { let _: Bool = char.is_ascii_digit(a); }
fn has_is_ascii_hex_digit(a: Char) { let _: Bool = char.is_ascii_hex_digit(a); }
fn has_is_ascii_punctuation(a: Char) { let _: Bool = char.is_ascii_punctuation(a); }
fn has_is_ascii_whitespace(a: Char) { let _: Bool = char.is_ascii_whitespace(a); }
fn has_is_ascii_control(a: Char) { let _: Bool = char.is_ascii_control(a); }
fn has_is_ascii_graphic(a: Char) { let _: Bool = char.is_ascii_graphic(a); }
fn has_is_ascii_printable(a: Char) { let _: Bool = char.is_ascii_printable(a); }
fn has_is_uppercase_ascii(a: Char) { let _: Bool = char.is_uppercase_ascii(a); }
fn has_is_lowercase_ascii(a: Char) { let _: Bool = char.is_lowercase_ascii(a); }
fn has_is_whitespace_or_separator(a: Char) { let _: Bool = char.is_whitespace_or_separator(a); }
fn has_to_title_case(a: Char) { let _: Char = char.to_title_case(a); }
fn has_to_ascii_upper(a: Char) { let _: Char = char.to_ascii_upper(a); }
fn has_to_ascii_lower(a: Char) { let _: Char = char.to_ascii_lower(a); }
fn has_char_to_digit_value(a: Char) { let _: Option[Int] = char.char_to_digit_value(a); }
fn has_digit_value_to_char(a: Int) { let _: Option[Char] = char.digit_value_to_char(a); }

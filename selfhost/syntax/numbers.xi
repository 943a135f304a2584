// Lexes integer and float literals.
module selfhost.syntax.numbers

use selfhost.syntax.lexer.Lexer;
use selfhost.syntax.lexer.is_name_character;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.tree.IntegerLiteral;
use selfhost.syntax.tree.Suffix;

const NOT_A_DIGIT: UInt64 = 99;

#[inline]
pub fn digit_value(character: Char) -> UInt64 {
  match character {
    '0'..='9' => character as UInt64 - '0' as UInt64,
    'a'..='f' => character as UInt64 - 'a' as UInt64 + 10,
    'A'..='F' => character as UInt64 - 'A' as UInt64 + 10,
    _ => NOT_A_DIGIT,
  }
}

#[inline]
pub fn Lexer.scan_number(&mut self, start: Int) {
  // Most numbers are a few decimal digits and nothing more.
  var end = start;
  var value: UInt64 = 0;
  while self.at(end).is_digit() {
    value = value * 10 + self.at(end) as UInt64 - '0' as UInt64;
    end += 1;
  }
  if end - start > 18 || self.at(end) == '.' || is_name_character(self.at(end)) {
    return self.scan_any_number(start);
  }
  self.offset = end;
  let literal = IntegerLiteral{ low: value, high: 0, suffix: Suffix.Absent, is_decimal: true };
  self.emit(TokenKind.Integer, start, self.integers.add(literal).index);
}

#[cold]
fn Lexer.scan_any_number(&mut self, start: Int) {
  let radix = self.radix_at(start);
  let digits_start = if radix == 10 { start } else { start + 2 };
  self.offset = digits_start;
  var literal = IntegerLiteral{ low: 0, high: 0, suffix: Suffix.Absent, is_decimal: radix == 10 };
  var has_digits = false;
  var fits = true;
  loop {
    let digit = digit_value(self.at(self.offset));
    if digit < radix {
      has_digits = true;
      if !append_digit(&mut literal, radix, digit) { fits = false; }
    } elif self.at(self.offset) != '_' {
      break;
    }
    self.offset += 1;
  }
  // In `t.0.1`, the digits after a dot name a field.
  let is_field = start > 1 && self.at(start - 1) == '.' && self.at(start - 2) != '.';
  let is_float = radix == 10 && !is_field && self.skip_fraction_and_exponent();
  let digits_end = self.offset;
  if is_name_character(self.at(digits_end)) { literal.suffix = self.scan_suffix(radix, is_float); }
  if is_float || literal.suffix >= Suffix.F32 {
    let text = self.names.intern(self.text.slice(start, digits_end).replace("_", ""));
    self.emit(TokenKind.Float, start, text.index);
    let last = self.tokens.len() - 1;
    self.tokens[last].suffix = literal.suffix;
    return;
  }
  if !has_digits && digits_end == self.offset {
    self.diagnostics.push(self.error(start, self.offset, "this number has no digits"));
  } elif !fits {
    self.diagnostics.push(self.error(start, self.offset, "this integer does not fit in 128 bits"));
  }
  let id = self.integers.add(literal);
  self.emit(TokenKind.Integer, start, id.index);
}

#[inline]
fn Lexer.radix_at(&self, start: Int) -> UInt64 {
  if self.at(start) != '0' { return 10; }
  match self.at(start + 1) {
    'x' | 'X' => 16,
    'o' | 'O' => 8,
    'b' | 'B' => 2,
    _ => 10,
  }
}

/// False if the value no longer fits.
#[inline]
fn append_digit(literal: &mut IntegerLiteral, radix: UInt64, digit: UInt64) -> Bool {
  if literal.high | literal.low >> 59 == 0 {
    literal.low = literal.low * radix + digit;
    return true;
  }
  // Long multiplication, 32 bits at a time.
  let first = (literal.low & 0xFFFFFFFF) * radix + digit;
  let second = (literal.low >> 32) * radix + (first >> 32);
  let third = (literal.high & 0xFFFFFFFF) * radix + (second >> 32);
  let fourth = (literal.high >> 32) * radix + (third >> 32);
  literal.low = second << 32 | first & 0xFFFFFFFF;
  literal.high = fourth << 32 | third & 0xFFFFFFFF;
  fourth >> 32 == 0
}

/// True if there was either.
#[inline]
fn Lexer.skip_fraction_and_exponent(&mut self) -> Bool {
  let start = self.offset;
  if self.at(start) == '.' { self.skip_digits_from(start + 1); }
  if self.at(self.offset) == 'e' || self.at(self.offset) == 'E' {
    let sign = self.at(self.offset + 1);
    self.skip_digits_from(self.offset + if sign == '+' || sign == '-' { 2 } else { 1 });
  }
  self.offset > start
}

/// Moves past the decimal digits at `first`, if there are any.
fn Lexer.skip_digits_from(&mut self, first: Int) {
  if digit_value(self.at(first)) >= 10 { return; }
  self.offset = first;
  while digit_value(self.at(self.offset)) < 10 || self.at(self.offset) == '_' { self.offset += 1; }
}

fn Lexer.scan_suffix(&mut self, radix: UInt64, is_float: Bool) -> Suffix {
  let start = self.offset;
  while is_name_character(self.at(self.offset)) { self.offset += 1; }
  let text = self.text.slice(start, self.offset);
  let suffix = suffix_named(text);
  let is_legal = if suffix >= Suffix.F32 {
    radix == 10
  } else {
    suffix != Suffix.Absent && !is_float
  };
  if is_legal { return suffix; }
  if digit_value(self.at(start)) < 10 {
    let message = "`" + text.slice(0, 1) + "` is not a digit in base " + radix.to_str();
    self.diagnostics.push(self.error(start, start + 1, message));
  } else {
    let error = self.error(start, self.offset, "`" + text + "` is not a suffix for this number");
    let integers = if is_float { "" } else { "i8, i16, i32, i64, u8, u16, u32, u64, " };
    self.diagnostics.push(error.help("the suffixes are " + integers + "f32 and f64"));
  }
  Suffix.Absent
}

fn suffix_named(text: Str) -> Suffix {
  match text {
    "i8" => Suffix.I8,
    "i16" => Suffix.I16,
    "i32" => Suffix.I32,
    "i64" => Suffix.I64,
    "u8" => Suffix.U8,
    "u16" => Suffix.U16,
    "u32" => Suffix.U32,
    "u64" => Suffix.U64,
    "f32" => Suffix.F32,
    "f64" => Suffix.F64,
    _ => Suffix.Absent,
  }
}

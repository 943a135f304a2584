// Lexes string and character literals, and decodes their escapes.
module selfhost.syntax.quotes

use selfhost.source.unicode;
use selfhost.syntax.lexer.Lexer;
use selfhost.syntax.lexer.is_name_character;
use selfhost.syntax.numbers.digit_value;
use selfhost.syntax.token.TokenKind;

const REPLACEMENT: Char = '\u{FFFD}';

pub fn Lexer.scan_string(&mut self, start: Int) {
  var decoded = "";
  var verbatim_start = self.offset;
  while self.at(self.offset) != '"' {
    if self.offset >= self.bytes.len() {
      let error = self.error(start, start + 1, "this string is never closed");
      self.give_up(error.help("end it with `\"`; a quote inside a string is written `\\\"`"));
      return self.emit(TokenKind.Invalid, start, 0);
    }
    let here = self.offset;
    self.offset += 1;
    if self.at(here) == '\\' {
      decoded += self.text.slice(verbatim_start, here);
      decoded += self.scan_escape(here).to_str();
      verbatim_start = self.offset;
    } elif self.at(here) == '\r' && self.at(here + 1) == '\n' {
      decoded += self.text.slice(verbatim_start, here);
      verbatim_start = self.offset;
    }
  }
  let rest = self.text.slice(verbatim_start, self.offset);
  let name = self.names.intern(if decoded.is_empty() { rest } else { decoded + rest });
  self.offset += 1;
  self.emit(TokenKind.String, start, name.index);
}

pub fn Lexer.scan_character(&mut self, start: Int) {
  let first = self.at(start + 1);
  if start + 1 < self.bytes.len() && first != '\'' && first != '\n' {
    let value = if self.eat('\\') { self.scan_escape(start + 1) } else { self.scan_verbatim() };
    if self.eat('\'') { return self.emit(TokenKind.Character, start, value as Int32); }
  }
  var end = start + 1;
  while is_name_character(self.at(end)) { end += 1; }
  let follows_sign = start > 0 && self.at(start - 1) is '&' | '<';
  if end > start + 1 && (self.at(end) is ':' | ';' | '>' || follows_sign) {
    self.offset = end;
    let error = self.error(start, end, "this character literal is never closed");
    self.diagnostics.push(error.help("a label is written `@name`, and a borrow needs no lifetime"));
    return self.emit(TokenKind.Invalid, start, 0);
  }
  end = self.offset;
  while end < self.bytes.len() && self.at(end) != '\'' && self.at(end) != '\n' { end += 1; }
  if self.at(end) == '\'' {
    self.offset = end + 1;
    let error = self.error(start, self.offset, "a character literal holds exactly one character");
    self.diagnostics.push(error.help("a string is written between `\"` quotes"));
  } else {
    self.diagnostics.push(self.error(start, self.offset, "this character literal is never closed"));
  }
  self.emit(TokenKind.Invalid, start, 0);
}

fn Lexer.scan_verbatim(&mut self) -> Char {
  let value = self.text.char_at(self.offset);
  self.offset += value.len_utf8();
  value
}

/// Reads what follows the backslash at `start`.
fn Lexer.scan_escape(&mut self, start: Int) -> Char {
  if self.offset >= self.bytes.len() { return REPLACEMENT; }
  let letter = self.scan_verbatim();
  match letter {
    'n' => '\n',
    't' => '\t',
    'r' => '\r',
    '0' => '\0',
    'b' => '\b',
    'f' => '\f',
    '\\' | '"' | '\'' => letter,
    'x' => {
      let code = self.scan_hexadecimal(2);
      if self.offset == start + 4 { return code as Char; }
      self.bad_escape(start, "write two hexadecimal digits, as in `\\x1B`")
    }
    'u' => self.scan_unicode_escape(start),
    _ => self.bad_escape(start, "a backslash itself is written `\\\\`"),
  }
}

fn Lexer.scan_unicode_escape(&mut self, start: Int) -> Char {
  let code = if self.eat('{') { self.scan_hexadecimal(8) } else { 0 };
  if self.offset <= start + 3 || !self.eat('}') {
    return self.bad_escape(start, "write hexadecimal digits in braces, as in `\\u{E9}`");
  }
  if unicode.is_scalar(code) { return code as Char; }
  self.bad_escape(start, "a character is at most 10FFFF, and is not between D800 and DFFF")
}

fn Lexer.scan_hexadecimal(&mut self, most_digits: Int) -> Int {
  let end = self.offset + most_digits;
  var value = 0;
  while self.offset < end && digit_value(self.at(self.offset)) < 16 {
    value = value * 16 + digit_value(self.at(self.offset)) as Int;
    self.offset += 1;
  }
  value
}

fn Lexer.bad_escape(&mut self, start: Int, help: Str) -> Char {
  let message = "`" + self.text.slice(start, self.offset).trim() + "` is not a valid escape";
  self.diagnostics.push(self.error(start, self.offset, message).help(help));
  REPLACEMENT
}

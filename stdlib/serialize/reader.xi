// Parses JSON by recursive descent. A string with no escapes shares the bytes of the input.
module xiom.serialize.reader

use xiom.serialize.value.JsonValue;
use xiom.serialize.value.SerializeError;

const DEPTH_LIMIT: Int = 512;
/// Any whole number of this many digits is exact as a `Float64`.
const EXACT_DIGITS: Int = 15;

type Reader = { text: Str; offset: Int; }

/// The value of a JSON text. Where an object repeats a key, the last value wins. A surrogate
/// with no partner becomes U+FFFD, and a number too large for `Float64` is an error.
pub fn json_parse(text: Str) -> Result[JsonValue, SerializeError]
  ensures: result is Err(failure) => failure.col >= 0 && failure.col <= text.len()
{
  var reader = Reader{ text: text, offset: 0 };
  if let Some(offset) = text.find_invalid_utf8() {
    reader.offset = offset;
    return Err(reader.error("invalid UTF-8"));
  }
  let value = reader.value(0)?;
  reader.skip_space();
  if reader.offset < text.len() { return Err(reader.error("unexpected text after the value")); }
  Ok(value)
}

#[cold]
fn Reader.error(&self, message: Str) -> SerializeError {
  SerializeError{ kind: 1, message: message, path: "", line: 0, col: self.offset }
}

/// The next byte, or NUL at the end.
#[inline]
fn Reader.peek(&self) -> Char { self.text.byte_at(self.offset) as UInt8 as Char }

#[inline]
fn Reader.eat(&mut self, wanted: Char) -> Bool {
  let found = self.peek() == wanted;
  if found { self.offset += 1; }
  found
}

fn Reader.skip_space(&mut self) {
  while self.peek() is ' ' | '\n' | '\r' | '\t' { self.offset += 1; }
}

fn Reader.eat_token(&mut self, wanted: Char) -> Bool {
  self.skip_space();
  self.eat(wanted)
}

fn Reader.value(&mut self, depth: Int) -> Result[JsonValue, SerializeError] {
  self.skip_space();
  match self.peek() {
    '[' | '{' if depth == DEPTH_LIMIT => Err(self.error("nested more than 512 deep")),
    '[' => self.array(depth + 1),
    '{' => self.object(depth + 1),
    '"' => Ok(JsonValue.String(self.string()?)),
    '-' | '0'..='9' => Ok(JsonValue.Number(self.number()?)),
    't' => self.word("true", JsonValue.Bool(true)),
    'f' => self.word("false", JsonValue.Bool(false)),
    _ => self.word("null", JsonValue.Null),
  }
}

fn Reader.word(&mut self, word: Str, value: JsonValue) -> Result[JsonValue, SerializeError] {
  if self.text.slice(self.offset, self.offset + word.len()) != word {
    return Err(self.error("expected a value"));
  }
  self.offset += word.len();
  Ok(value)
}

fn Reader.array(&mut self, depth: Int) -> Result[JsonValue, SerializeError] {
  self.offset += 1;
  var items = Vec[JsonValue].new();
  while !self.eat_token(']') {
    if !items.is_empty() && !self.eat(',') { return Err(self.error("expected `,` or `]`")); }
    items.push(self.value(depth)?);
  }
  Ok(JsonValue.Array(items))
}

fn Reader.object(&mut self, depth: Int) -> Result[JsonValue, SerializeError] {
  self.offset += 1;
  var entries = Map[Str, JsonValue].new();
  while !self.eat_token('}') {
    if !entries.is_empty() && !self.eat(',') { return Err(self.error("expected `,` or `}`")); }
    let key = self.string()?;
    if !self.eat_token(':') { return Err(self.error("expected `:`")); }
    entries.insert(key, self.value(depth)?);
  }
  Ok(JsonValue.Object(entries))
}

/// Skips one digit or more, and gives their value, wrapped.
fn Reader.digits(&mut self) -> Result[Int, SerializeError] {
  let start = self.offset;
  var value = 0;
  while self.peek() is '0'..='9' {
    value = value * 10 + (self.peek() as Int - '0' as Int);
    self.offset += 1;
  }
  if self.offset == start { Err(self.error("expected a digit")) } else { Ok(value) }
}

fn Reader.number(&mut self) -> Result[Float64, SerializeError] {
  let start = self.offset;
  let is_negative = self.eat('-');
  let whole = if self.eat('0') { 0 } else { self.digits()? };
  let whole_end = self.offset;
  if self.eat('.') { self.digits()?; }
  if self.eat('e') || self.eat('E') {
    if !self.eat('+') { self.eat('-'); }
    self.digits()?;
  }
  if self.offset == whole_end && whole_end - start <= EXACT_DIGITS {
    return Ok(if is_negative { -(whole as Float64) } else { whole as Float64 });
  }
  match self.text.slice(start, self.offset).parse_float() {
    Ok(value) if value.is_finite() => Ok(value),
    _ => {
      self.offset = start;
      Err(self.error("number out of range"))
    }
  }
}

fn Reader.string(&mut self) -> Result[Str, SerializeError] {
  if !self.eat_token('"') { return Err(self.error("expected a string")); }
  var text = self.plain_run();
  while !self.eat('"') {
    if self.offset >= self.text.len() { return Err(self.error("the string never ends")); }
    if !self.eat('\\') { return Err(self.error("a control character must be escaped")); }
    text.push(self.escape()?);
    text += self.plain_run();
  }
  Ok(text)
}

/// The bytes up to the next quote, backslash or control character.
fn Reader.plain_run(&mut self) -> Str {
  let start = self.offset;
  while !(self.peek() is '"' | '\\' | '\0'..' ') { self.offset += 1; }
  self.text.slice(start, self.offset)
}

fn Reader.escape(&mut self) -> Result[Char, SerializeError] {
  let letter = self.peek();
  let character = match letter {
    '"' | '\\' | '/' => letter,
    'b' => '\b',
    'f' => '\f',
    'n' => '\n',
    'r' => '\r',
    't' => '\t',
    _ => return self.unicode_escape(),
  };
  self.offset += 1;
  Ok(character)
}

fn Reader.unicode_escape(&mut self) -> Result[Char, SerializeError] {
  var code = match self.code_unit(self.offset) {
    Some(unit) => unit,
    None => return Err(self.error("invalid escape")),
  };
  self.offset += 5;
  if code is 0xD800..0xDC00
    && self.peek() == '\\'
    && self.code_unit(self.offset + 1) is Some(low)
    && low is 0xDC00..0xE000
  {
    code = 0x10000 + (code - 0xD800 << 10) + (low - 0xDC00);
    self.offset += 6;
  }
  Ok(code as Char)
}

/// The value of the `uXXXX` at `offset`.
fn Reader.code_unit(&self, offset: Int) -> Option[Int] {
  if self.text.byte_at(offset) != 'u' as Int { return None; }
  var unit = 0;
  for position in 1..=4 {
    unit = unit << 4 | (self.text.byte_at(offset + position) as Char).to_digit(16)?;
  }
  Some(unit)
}

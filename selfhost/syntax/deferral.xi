// Lets a program pay only for the library functions that it uses.
//
// A *deferred* function is parsed as far as its receiver, and the rest of its text is passed over by
// matching brackets. forest.xi parses it whole if the checker ever asks for its signature.
//
//   pub fn Vec[T].insert(&mut self, position: Int, item: T) { … }
//   `------------ parsed ---------' `-------- skipped ----------'
module selfhost.syntax.deferral

use selfhost.syntax.parser.Parser;

/// Skips from the current token, which is in a function's parameters, to the end of its body. False
/// if the function must be parsed now.
pub fn Parser.defer_function(&mut self) -> Bool {
  let bytes = self.lexer.bytes;
  if body_start(bytes, self.lexer.offset_of(self.start())) is Some(start)
    && body_end(bytes, start) is Some(end)
  {
    self.resume_at(end);
    return true;
  }
  false
}

/// `None` if anything but a result's type comes before the body: a contract is part of what a
/// declaration says.
fn body_start(bytes: Slice[UInt8], from: Int) -> Option[Int] {
  var depth = 1;
  for offset in from..bytes.len() {
    match bytes[offset] as Char {
      '(' | '[' => depth += 1,
      ')' | ']' => depth -= 1,
      '{' if depth == 0 => return Some(offset),
      ':' if depth == 0 => break,
      '{' | '}' | ';' | '/' | '"' | '\'' => break,
      _ => {}
    }
  }
  None
}

/// Just past the `}` that closes the `{` at `start`. `None` if the body has a `#[cfg]`, or a kind of
/// comment that is too rare to be worth skipping.
fn body_end(bytes: Slice[UInt8], start: Int) -> Option[Int] {
  var depth = 0;
  var offset = start;
  while offset + 1 < bytes.len() {
    let byte = bytes[offset];
    offset += 1;
    if !is_notable(byte) { continue; }
    match byte as Char {
      '{' => depth += 1,
      '}' if depth == 1 => return Some(offset),
      '}' => depth -= 1,
      '"' | '\'' => offset = past_quote(bytes, offset, byte),
      '/' if bytes[offset] as Char == '/' => {
        while offset < bytes.len() && bytes[offset] as Char != '\n' { offset += 1; }
      }
      '/' if bytes[offset] as Char == '*' => break,
      '#' => break,
      _ => {}
    }
  }
  None
}

/// A quick test that lets through all that `body_end` looks for, and little else.
#[inline]
fn is_notable(byte: UInt8) -> Bool {
  byte >= '{' as UInt8 || byte as Char is '"' | '#' | '\'' | '/'
}

fn past_quote(bytes: Slice[UInt8], from: Int, quote: UInt8) -> Int {
  var offset = from;
  while offset < bytes.len() && bytes[offset] != quote {
    offset += if bytes[offset] as Char == '\\' { 2 } else { 1 };
  }
  offset + 1
}

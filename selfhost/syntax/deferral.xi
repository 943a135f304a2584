// Lets a program pay only for the library functions that it uses.
//
// A *deferred* function is parsed as far as its receiver, and the rest of its text is passed over a
// line at a time. forest.xi parses it whole if the checker ever asks for its signature.
//
//   pub fn Vec[T].insert(&mut self, position: Int, item: T) { … }
//   `------------ parsed ---------' `-------- skipped ----------'
module selfhost.syntax.deferral

use selfhost.syntax.parser.Parser;

/// Skips from the current token, which is in a function's parameters, to the end of its body. False
/// if the function must be parsed now, as one with a `#[cfg]` inside must.
pub fn Parser.defer_function(&mut self) -> Bool {
  let start = self.lexer.offset_of(self.start());
  if function_end(&self.lexer.text, start) is Some(end)
    && !self.lexer.text.slice(start, end).contains("#")
  {
    self.resume_at(end);
    return true;
  }
  false
}

/// The library is laid out by `xiom fmt`, so a function ends with the first line that is not
/// indented and ends in a brace. `None` if some other layout is seen.
fn function_end(text: &Str, start: Int) -> Option[Int] {
  let bytes = text.as_bytes();
  var end = text.find_from("\n", start)?;
  var is_indented = false;
  while is_indented || bytes[end - 1] as Char != '}' {
    let first = bytes.get(end + 1)? as Char;
    is_indented = first is ' ' | '\n';
    if !is_indented && !(first is '{' | '}' | ')' | ']') { return None; }
    end = text.find_from("\n", end + 1)?;
  }
  Some(end)
}

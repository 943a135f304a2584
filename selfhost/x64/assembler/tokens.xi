// Splits assembly into lines of tokens.
module selfhost.x64.assembler.tokens

use xiom.mem;

/// A word may be a number, or start with `%`. `start` and `end` are offsets in the assembly's text.
pub type Token = { text: Str; start: Int; end: Int; }

pub type Problem = { message: Str; start: Int; end: Int; }

pub fn Token.problem(&self, message: Str) -> Problem {
  Problem{ message, start: self.start, end: self.end }
}

pub fn Token.quoted(&self) -> Str { "`" + self.text + "`" }

pub fn Token.is_number(&self) -> Bool { is_digit(self.text.byte_at(0)) }

pub fn Token.is_name(&self) -> Bool { is_word_byte(self.text.byte_at(0)) && !self.is_number() }

pub fn Token.is_string(&self) -> Bool { is_quote(self.text.byte_at(0)) }

fn is_digit(byte: Int) -> Bool { byte >= '0' as Int && byte <= '9' as Int }

fn is_quote(byte: Int) -> Bool { byte as Char is '\'' | '"' }

fn is_word_byte(byte: Int) -> Bool {
  byte >= 128 || byte as Char is 'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' | '@' | '$' | '?'
}

/// The lines that have any tokens. `{N}` becomes `operands[N]`.
pub fn tokenize(text: Str, operands: Slice[Str]) -> Result[Vec[Vec[Token]], Problem] {
  var lines = Vec[Vec[Token]].new();
  var line = Vec[Token].new();
  var start = 0;
  while start <= text.len() {
    var end = start + 1;
    match if start == text.len() { '\n' } else { text.byte_at(start) as Char } {
      '\n' => if !line.is_empty() { lines.push(mem.replace(&mut line, Vec[Token].new())); },
      ' ' | '\t' | '\r' => {}
      ';' => end = text.find_from("\n", start).unwrap_or(text.len()),
      _ => {
        end = token_end(text, start)?;
        line.push(substitute(Token{ text: text.slice(start, end), start, end }, operands)?);
      }
    }
    start = end;
  }
  Ok(lines)
}

fn token_end(text: Str, start: Int) -> Result[Int, Problem] {
  let first = text.byte_at(start);
  var end = start + 1;
  if is_quote(first) || first as Char == '{' {
    let closer = if is_quote(first) { first as Char } else { '}' };
    while end < text.len() && text.byte_at(end) as Char != '\n' {
      end += 1;
      if text.byte_at(end - 1) as Char == closer { return Ok(end); }
    }
    return Err(Problem{ message: "`" + closer.to_str() + "` is missing", start, end });
  }
  let pair = text.slice(start, start + 2);
  if pair is "<<" | ">>" { return Ok(start + 2); }
  if pair == "%%" { end += 1; }
  if is_word_byte(first) || first as Char == '%' {
    while is_word_byte(text.byte_at(end)) { end += 1; }
  }
  Ok(end)
}

fn substitute(token: Token, operands: Slice[Str]) -> Result[Token, Problem] {
  if !token.text.starts_with("{") { return Ok(token); }
  if token.text.slice(1, token.text.len() - 1).parse_int() is Ok(index)
    && operands.get(index) is Some(text)
  {
    return Ok(Token{ text, ..token });
  }
  let count = operands.len();
  let known = match count {
    0 => "this statement has none",
    1 => "the only one is `{0}`",
    _ => "they go from `{0}` to `{" + (count - 1).to_str() + "}`",
  };
  Err(token.problem(token.quoted() + " is not an operand: " + known))
}

/// The parts of `tokens` between commas. No tokens have no parts.
pub fn split_at_commas(tokens: Slice[Token]) -> Result[Vec[Vec[Token]], Problem] {
  var parts = Vec[Vec[Token]].new();
  var start = 0;
  for index in 0..tokens.len() {
    if tokens[index].text != "," { continue; }
    if index == start || index == tokens.len() - 1 {
      return Err(tokens[index].problem("an operand is missing beside this comma"));
    }
    parts.push(tokens.slice(start, index).to_vec());
    start = index + 1;
  }
  if start < tokens.len() { parts.push(tokens.slice(start, tokens.len()).to_vec()); }
  Ok(parts)
}

// NASM's preprocessor, as far as `%define`, `%assign`, `equ`, `%macro`, `%rep` and `times`.
module selfhost.x64.assembler.macros

use selfhost.x64.assembler.expressions.evaluate_number;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.Token;
use selfhost.x64.assembler.tokens.split_at_commas;

type Macro = { parameter_count: Int; body: Vec[Vec[Token]]; }

type Expander = {
  definitions: Map[Str, Vec[Token]];
  macros: Map[Str, Macro];
  output: Vec[Vec[Token]];
  /// Numbers the uses of macros, each of which has `%%` labels of its own.
  uses: Int;
  /// Tokens and rounds so far.
  work: Int;
}

const DEEPEST_EXPANSION: Int = 64;
const MOST_WORK: Int = 4_000_000;

/// Starts the name of a `%%` label, which does not end the scope of the labels with a dot.
pub const MACRO_LABEL: Str = "..@";

pub fn expand_macros(lines: &Vec[Vec[Token]]) -> Result[Vec[Vec[Token]], Problem] {
  var expander = Expander{
    definitions: Map[Str, Vec[Token]].new(),
    macros: Map[Str, Macro].new(),
    output: Vec[Vec[Token]].new(),
    uses: 0,
    work: 0,
  };
  expander.expand(lines, 0)?;
  Ok(expander.output)
}

fn Expander.spend(&mut self, work: Int, depth: Int, token: Token) -> Result[(), Problem] {
  self.work += work;
  if depth > DEEPEST_EXPANSION { return Err(token.problem("macros are nested more than 64 deep")); }
  if self.work > MOST_WORK {
    return Err(token.problem("this expands to more than 4 million tokens"));
  }
  Ok(())
}

fn Expander.expand(&mut self, lines: Slice[Vec[Token]], depth: Int) -> Result[(), Problem] {
  var index = 0;
  while index < lines.len() {
    let line = lines[index].as_slice();
    let (first, rest) = (line[0], line.slice(1, line.len()));
    self.spend(line.len(), depth, first)?;
    match first.text {
      "%macro" | "%rep" => {
        let end = block_end(lines, index)?;
        let body = lines.slice(index + 1, end);
        if first.text == "%rep" {
          self.repeat(first, rest, body, depth)?;
        } else {
          self.declare(first, rest, body)?;
        }
        index = end;
      }
      "%define" => {
        let name = name_after(first, rest)?;
        self.definitions.insert(name.text, rest.slice(1, rest.len()).to_vec());
      }
      "%assign" => self.assign(name_after(first, rest)?, rest.slice(1, rest.len()))?,
      _ if first.text.starts_with("%") => {
        return Err(first.problem("the assembler does not know the directive " + first.quoted()));
      }
      _ if rest.first() is Some(word) && word.text == "equ" =>
        self.assign(first, rest.slice(1, rest.len()))?,
      _ => self.statement(line, depth)?,
    }
    index += 1;
  }
  Ok(())
}

fn name_after(directive: Token, rest: Slice[Token]) -> Result[Token, Problem] {
  if rest.first() is Some(name) && name.is_name() { return Ok(name); }
  Err(directive.problem("a name must follow " + directive.quoted()))
}

/// The line that closes the `%macro` or `%rep` on line `start`.
fn block_end(lines: Slice[Vec[Token]], start: Int) -> Result[Int, Problem] {
  let opener = lines[start][0];
  let closer = opener.text.replace("%", "%end");
  var open = 0;
  for index in start..lines.len() {
    let word = lines[index][0].text;
    open += (word == opener.text) as Int - (word == closer) as Int;
    if open == 0 { return Ok(index); }
  }
  Err(opener.problem(opener.quoted() + " has no `" + closer + "`"))
}

fn Expander.number(&mut self, tokens: Slice[Token], before: Token) -> Result[Int, Problem] {
  var replaced = Vec[Token].new();
  self.replace(tokens, 0, &mut replaced)?;
  evaluate_number(&replaced, before)
}

fn Expander.assign(&mut self, name: Token, value: Slice[Token]) -> Result[(), Problem] {
  let text = self.number(value, name)?.to_str();
  self.definitions.insert(name.text, [Token{ text, ..name }]);
  Ok(())
}

fn Expander.declare(
  &mut self,
  directive: Token,
  rest: Slice[Token],
  body: Slice[Vec[Token]],
) -> Result[(), Problem] {
  let name = name_after(directive, rest)?;
  let parameter_count = self.number(rest.slice(1, rest.len()), name)?;
  self.macros.insert(name.text, Macro{ parameter_count, body: body.to_vec() });
  Ok(())
}

fn Expander.repeat(
  &mut self,
  directive: Token,
  count: Slice[Token],
  body: Slice[Vec[Token]],
  depth: Int,
) -> Result[(), Problem] {
  for _ in 0..self.number(count, directive)? {
    self.spend(1, depth, directive)?;
    self.expand(body, depth + 1)?;
  }
  Ok(())
}

/// Adds `tokens` to `output`, with each defined name replaced.
fn Expander.replace(
  &mut self,
  tokens: Slice[Token],
  depth: Int,
  output: &mut Vec[Token],
) -> Result[(), Problem] {
  for token in tokens {
    self.spend(1, depth, token)?;
    match self.definitions.get(&token.text) {
      Some(value) => self.replace(&value, depth + 1, output)?,
      None => output.push(token),
    }
  }
  Ok(())
}

/// A label gets a line of its own.
fn Expander.statement(&mut self, written: Slice[Token], depth: Int) -> Result[(), Problem] {
  var replaced = Vec[Token].new();
  self.replace(written, depth, &mut replaced)?;
  var line = replaced.as_slice();
  while line.len() >= 2 && line[1].text == ":" {
    self.output.push(line.slice(0, 2).to_vec());
    line = line.slice(2, line.len());
  }
  if line.is_empty() { return Ok(()); }
  let (first, rest) = (line[0], line.slice(1, line.len()));
  if first.text == "times" {
    // The count ends where the statement's first word starts.
    let length = rest.position(|token| token.is_name()).unwrap_or(0);
    if rest.is_empty() { return Err(first.problem("a count and a statement must follow `times`")); }
    return self.repeat(
      first,
      rest.slice(0, length),
      &[rest.slice(length, rest.len()).to_vec()],
      depth,
    );
  }
  match self.macros.get(&first.text) {
    Some(called) => self.call(first, &called, &split_at_commas(rest)?, depth)?,
    None => self.output.push(line.to_vec()),
  }
  Ok(())
}

fn Expander.call(
  &mut self,
  name: Token,
  called: &Macro,
  arguments: &Vec[Vec[Token]],
  depth: Int,
) -> Result[(), Problem] {
  if arguments.len() != called.parameter_count {
    let counts = called.parameter_count.to_str() + " arguments, not " + arguments.len().to_str();
    return Err(name.problem(name.quoted() + " takes " + counts));
  }
  self.uses += 1;
  var lines = Vec[Vec[Token]].new();
  for written in called.body {
    var line = Vec[Token].new();
    for token in written {
      if token.text.strip_prefix("%%") is Some(label) {
        line.push(Token{ text: MACRO_LABEL + self.uses.to_str() + "." + label, ..token });
      } elif token.text.strip_prefix("%") is Some(digits)
        && digits.parse_int() is Ok(number)
        && number >= 1
        && number <= arguments.len()
      {
        line.extend(&arguments[number - 1]);
      } else {
        line.push(token);
      }
    }
    lines.push(line);
  }
  self.expand(&lines, depth + 1)
}

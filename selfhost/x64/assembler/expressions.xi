// Evaluates the expressions of assembly. One comes to a number, plus the registers and the label
// that an address may add to it.
module selfhost.x64.assembler.expressions

use selfhost.x64.assembler.operands.register_named;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.Token;
use selfhost.x64.encoding.register.Register;

pub type Sum = {
  number: Int;
  /// Each with its factor.
  registers: Vec[(Register, Int)];
  label: Option[Token];
}

fn Sum.of(number: Int) -> Sum { Sum{ number, registers: Vec[(Register, Int)].new(), label: None } }

pub fn Sum.is_number(&self) -> Bool { self.registers.is_empty() && self.label.is_none() }

const DEEPEST_NESTING: Int = 256;

type Reader = { tokens: Slice[Token]; next: Int; depth: Int; }

/// `before` is the token to blame if there are none.
pub fn evaluate(tokens: Slice[Token], before: Token) -> Result[Sum, Problem] {
  if tokens.is_empty() { return Err(before.problem("a value must follow " + before.quoted())); }
  var reader = Reader{ tokens, next: 0, depth: 0 };
  let sum = reader.binary(1)?;
  match tokens.get(reader.next) {
    Some(extra) => Err(extra.problem(extra.quoted() + " was not expected here")),
    None => Ok(sum),
  }
}

pub fn evaluate_number(tokens: Slice[Token], before: Token) -> Result[Int, Problem] {
  let sum = evaluate(tokens, before)?;
  if sum.is_number() { Ok(sum.number) } else { Err(tokens[0].problem("a number is needed here")) }
}

/// 0 for what is not a binary operator.
fn precedence(text: Str) -> Int {
  match text {
    "|" => 1,
    "^" => 2,
    "&" => 3,
    "<<" | ">>" => 4,
    "+" | "-" => 5,
    "*" | "/" | "%" => 6,
    _ => 0,
  }
}

fn Reader.binary(&mut self, least: Int) -> Result[Sum, Problem] {
  var left = self.primary()?;
  while self.tokens.get(self.next) is Some(operator) && precedence(operator.text) >= least {
    self.next += 1;
    let right = self.binary(precedence(operator.text) + 1)?;
    left = combine(operator, left, right)?;
  }
  Ok(left)
}

fn Reader.primary(&mut self) -> Result[Sum, Problem] {
  let previous = self.tokens[(self.next - 1).max(0)];
  if self.next == self.tokens.len() {
    return Err(previous.problem("a value must follow " + previous.quoted()));
  }
  if self.depth == DEEPEST_NESTING {
    return Err(previous.problem("this expression is nested more than 256 deep"));
  }
  let token = self.tokens[self.next];
  self.next += 1;
  self.depth += 1;
  let sum = match token.text {
    "+" => self.primary()?,
    "-" => combine(token, Sum.of(0), self.primary()?)?,
    "~" => combine(token, Sum.of(-1), self.primary()?)?,
    "(" => self.parenthesised(token)?,
    _ => atom(token)?,
  };
  self.depth -= 1;
  Ok(sum)
}

fn Reader.parenthesised(&mut self, opener: Token) -> Result[Sum, Problem] {
  let sum = self.binary(1)?;
  if self.next == self.tokens.len() || self.tokens[self.next].text != ")" {
    return Err(opener.problem("this `(` is never closed"));
  }
  self.next += 1;
  Ok(sum)
}

fn atom(token: Token) -> Result[Sum, Problem] {
  if token.is_string() && token.text.len() <= 10 {
    var number = 0;
    for index in 1..token.text.len() - 1 { number |= token.text.byte_at(index) << (index - 1) * 8; }
    return Ok(Sum.of(number));
  }
  // An operand that is a negative constant is one token.
  if token.text.parse_int() is Ok(number) { return Ok(Sum.of(number)); }
  if token.is_number() {
    return match parse_number(token.text.to_lowercase().replace("_", "")) {
      Some(number) => Ok(Sum.of(number)),
      None => Err(token.problem(token.quoted() + " is not an integer of at most 64 bits")),
    };
  }
  if !token.is_name() { return Err(token.problem(token.quoted() + " was not expected here")); }
  var sum = Sum.of(0);
  match register_named(token.text) {
    Some((register, 8)) => sum.registers.push((register, 1)),
    Some(_) =>
      return Err(token.problem("only a 64-bit general register can be part of an address")),
    None => sum.label = Some(token),
  }
  Ok(sum)
}

fn parse_number(text: Str) -> Option[Int] {
  if text.strip_suffix("h") is Some(digits) { return parse_digits(digits, 16); }
  let rest = text.slice(2, text.len());
  match text.slice(0, 2) {
    "0x" => parse_digits(rest, 16),
    "0b" => parse_digits(rest, 2),
    "0o" | "0q" => parse_digits(rest, 8),
    _ => if text.strip_suffix("b") is Some(digits) {
      parse_digits(digits, 2)
    } else {
      parse_digits(text, 10)
    },
  }
}

/// Gives the bit pattern of any number below 2 to the 64th.
fn parse_digits(digits: Str, radix: Int) -> Option[Int] {
  var number: UInt64 = 0;
  for index in 0..digits.len().max(1) {
    let digit = digits.slice(index, index + 1).parse_int_radix(radix).ok()?;
    number = number.checked_mul(radix as UInt64)?.checked_add(digit as UInt64)?;
  }
  Some(number as Int)
}

fn combine(operator: Token, left: Sum, right: Sum) -> Result[Sum, Problem] {
  if left.is_number() && right.is_number() {
    return Ok(Sum.of(calculate(operator, left.number, right.number)?));
  }
  match operator.text {
    "+" if left.label.is_none() || right.label.is_none() => {
      var sum = Sum{ number: left.number + right.number, ..left };
      sum.registers.extend(&right.registers);
      if right.label.is_some() { sum.label = right.label; }
      Ok(sum)
    }
    "-" if right.is_number() => Ok(Sum{ number: left.number - right.number, ..left }),
    "*" if right.is_number() && left.label.is_none() => Ok(scaled(left, right.number)),
    "*" if left.is_number() && right.label.is_none() => Ok(scaled(right, left.number)),
    _ => Err(operator.problem(
      operator.quoted() + " cannot be used on a register or a label like this",
    )),
  }
}

fn scaled(sum: Sum, factor: Int) -> Sum {
  var product = Sum.of(sum.number * factor);
  for (register, times) in sum.registers { product.registers.push((register, times * factor)); }
  product
}

/// As in NASM, division and `>>` are unsigned.
fn calculate(operator: Token, left: Int, right: Int) -> Result[Int, Problem] {
  Ok(match operator.text {
    "+" => left + right,
    "-" => left - right,
    "*" => left * right,
    "/" | "%" if right == 0 => return Err(operator.problem("this divides by zero")),
    "/" => (left as UInt64 / right as UInt64) as Int,
    "%" => (left as UInt64 % right as UInt64) as Int,
    "<<" => left << right,
    ">>" => (left as UInt64 >> right as UInt64) as Int,
    "&" => left & right,
    "|" => left | right,
    _ => left ^ right,
  })
}

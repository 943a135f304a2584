// A small expression language: a lexer, a recursive-descent parser, a simplifier and an evaluator.
use xiom.io;

enum Token { Number(Float64), Word(Str), Symbol(Char), End } derive[Eq, Display]

enum Expr {
  Constant(Float64),
  Variable(Str),
  Negate(Box[Expr]),
  Binary(operator: Char, left: Box[Expr], right: Box[Expr]),
  Call(name: Str, arguments: Vec[Expr]),
}

enum Statement { Assign(name: Str, value: Expr), Define(name: Str, body: Function), Show(Expr) }

type Function = { parameters: Vec[Str]; body: Expr; }

enum Failure { Syntax(Str), Unknown(Str), DivisionByZero, TooDeep }

fn Failure.to_str(&self) -> Str {
  match self {
    Failure.Syntax(problem) => "syntax error: " + problem,
    Failure.Unknown(name) => "unknown name `" + name + "`",
    Failure.DivisionByZero => "division by zero",
    Failure.TooDeep => "recursion is too deep",
  }
}

fn scan(text: Str, start: Int, test: impl fn(Char) -> Bool) -> Int
  ensures: result >= start
{
  var end = start;
  while end < text.len() && test(text.char_at(end)) { end += 1; }
  end
}

fn tokenise(text: Str) -> Result[Vec[Token], Failure] {
  var tokens = Vec.new();
  var at = 0;
  while at < text.len() {
    let start = at;
    match text.char_at(at) {
      ' ' => at += 1,
      '0'..='9' => {
        at = scan(text, at, |c| c.is_digit() || c == '.');
        let number = text[start..at].parse_float().map_err(Failure.Syntax)?;
        tokens.push(Token.Number(number));
      }
      'a'..='z' | '_' => {
        at = scan(text, at, |c| c.is_alphabetic() || c == '_');
        tokens.push(Token.Word(text[start..at]));
      }
      symbol if "+-*/<(),=".contains(symbol.to_str()) => {
        tokens.push(Token.Symbol(symbol));
        at += 1;
      }
      other => return Err(Failure.Syntax("unexpected `" + other.to_str() + "`")),
    }
  }
  Ok(tokens)
}

type Parser = { tokens: Vec[Token]; position: Int; }

fn Parser.peek(&self) -> Token { self.tokens.get(self.position).unwrap_or(Token.End) }

fn Parser.next(&mut self) -> Token {
  defer self.position += 1;
  self.peek()
}

fn Parser.accept(&mut self, symbol: Char) -> Bool {
  let is_there = self.peek() == Token.Symbol(symbol);
  if is_there { self.position += 1; }
  is_there
}

fn Parser.expect(&mut self, symbol: Char) -> Result[(), Failure] {
  if self.accept(symbol) { return Ok(()); }
  Err(Failure.Syntax("expected `" + symbol.to_str() + "`, found " + self.peek().to_str()))
}

fn precedence(token: Token) -> Option[(Char, Int)] {
  match token {
    Token.Symbol('<') => Some(('<', 1)),
    Token.Symbol(c) if c == '+' || c == '-' => Some((c, 2)),
    Token.Symbol(c) if c == '*' || c == '/' => Some((c, 3)),
    _ => None,
  }
}

fn Parser.expression(&mut self, loosest: Int) -> Result[Expr, Failure] {
  var left = self.primary()?;
  while precedence(self.peek()) is Some((operator, level)) && level >= loosest {
    self.position += 1;
    let right = self.expression(level + 1)?;
    left = Expr.Binary(operator, Box.new(left), Box.new(right));
  }
  Ok(left)
}

fn Parser.primary(&mut self) -> Result[Expr, Failure] {
  match self.next() {
    Token.Number(value) => Ok(Expr.Constant(value)),
    Token.Symbol('-') => Ok(Expr.Negate(Box.new(self.primary()?))),
    Token.Symbol('(') => {
      let inner = self.expression(0)?;
      self.expect(')')?;
      Ok(inner)
    }
    Token.Word(name) => {
      if !self.accept('(') { return Ok(Expr.Variable(name)); }
      var arguments = [self.expression(0)?];
      while self.accept(',') { arguments.push(self.expression(0)?); }
      self.expect(')')?;
      Ok(Expr.Call(name, arguments))
    }
    other => Err(Failure.Syntax("expected a value, found " + other.to_str())),
  }
}

fn parse(line: Str) -> Result[Statement, Failure] {
  var parser = Parser{ tokens: tokenise(line)?, position: 0 };
  let first = parser.expression(0)?;
  if !parser.accept('=') { return Ok(Statement.Show(simplify(first))); }
  let value = simplify(parser.expression(0)?);
  match first {
    Expr.Variable(name) => Ok(Statement.Assign(name, value)),
    Expr.Call(name, arguments) => {
      var parameters = Vec.new();
      for argument in arguments {
        match argument {
          Expr.Variable(parameter) => parameters.push(parameter),
          _ => return Err(Failure.Syntax("a parameter must be a name")),
        }
      }
      Ok(Statement.Define(name, Function{ parameters, body: value }))
    }
    _ => Err(Failure.Syntax("cannot assign to that")),
  }
}

fn simplify(expr: Expr) -> Expr {
  match expr {
    Expr.Negate(Expr.Negate(inner)) => simplify(*inner),
    Expr.Binary('*', Expr.Constant(1.0), other) | Expr.Binary('+', other, Expr.Constant(0.0)) => {
      simplify(*other)
    }
    Expr.Binary(operator, left, right) => {
      Expr.Binary(operator, Box.new(simplify(*left)), Box.new(simplify(*right)))
    }
    other => other,
  }
}

fn Expr.to_str(&self) -> Str {
  match self {
    Expr.Constant(value) => value.to_str(),
    Expr.Variable(name) => name,
    Expr.Negate(inner) => "-" + inner.to_str(),
    Expr.Binary(operator, left, right) => {
      "(" + left.to_str() + " " + operator.to_str() + " " + right.to_str() + ")"
    }
    Expr.Call(name, arguments) => {
      name + "(" + arguments.iter().map(|argument| argument.to_str()).collect().join(", ") + ")"
    }
  }
}

type Scope = Map[Str, Float64];

type Machine = { globals: Scope; functions: Map[Str, Function]; }

fn Machine.evaluate(&self, expr: &Expr, locals: &Scope, depth: Int) -> Result[Float64, Failure] {
  if depth > 200 { return Err(Failure.TooDeep); }
  match expr {
    Expr.Constant(value) => Ok(value),
    Expr.Variable(name) => {
      locals.get(&name).or_else(|| self.globals.get(&name)).ok_or(Failure.Unknown(name))
    }
    Expr.Negate(inner) => Ok(-self.evaluate(&inner, locals, depth)?),
    Expr.Binary(operator, left, right) => {
      let (a, b) = (self.evaluate(&left, locals, depth)?, self.evaluate(&right, locals, depth)?);
      match operator {
        '+' => Ok(a + b),
        '-' => Ok(a - b),
        '*' => Ok(a * b),
        '<' => Ok(if a < b { 1 } else { 0 }),
        _ => if b == 0.0 { Err(Failure.DivisionByZero) } else { Ok(a / b) },
      }
    }
    Expr.Call("when", choices) if choices.len() == 3 => {
      let holds = self.evaluate(&choices[0], locals, depth)? != 0.0;
      self.evaluate(&choices[if holds { 1 } else { 2 }], locals, depth)
    }
    Expr.Call(name, arguments) => {
      let function = self.functions.get_ref(&name).ok_or(Failure.Unknown(name))?;
      var inner = Scope.new();
      for i in 0..arguments.len().min(function.parameters.len()) {
        inner.insert(function.parameters[i], self.evaluate(&arguments[i], locals, depth)?);
      }
      self.evaluate(&function.body, &inner, depth + 1)
    }
  }
}

fn Machine.run(&mut self, line: Str) -> Result[(), Failure] {
  let empty = Scope.new();
  match parse(line)? {
    Statement.Assign(name, value) => self.globals.insert(name, self.evaluate(&value, &empty, 0)?),
    Statement.Define(name, function) => self.functions.insert(name, function),
    Statement.Show(expr) => {
      io.println(expr.to_str() + " = " + self.evaluate(&expr, &empty, 0)?.to_str());
    }
  }
  Ok(())
}

fn main() {
  var machine = Machine{ globals: Map.new(), functions: Map.new() };
  while let Some(line) = io.next_line() {
    if let Err(failure) = machine.run(line) { io.println(failure); }
  }
}

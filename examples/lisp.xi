// A small Lisp: enums, pattern matching, `?`, and environments shared through `Rc`.
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;

enum Value {
  Nil,
  Truth(Bool),
  Number(Int),
  Symbol(Str),
  List(Vec[Value]),
  Builtin(name: Str, run: fn(&Vec[Value]) -> Result[Value, Problem]),
  Lambda(parameters: Vec[Str], body: Box[Value], scope: Rc[Scope]),
}

enum Problem {
  Syntax(Str),
  Unbound(Str),
  WrongType(expected: Str, found: Str),
  WrongCount(expected: Int, found: Int),
  DivisionByZero,
} derive[Display]

type Scope = { names: RefCell[Map[Str, Value]]; outer: Option[Rc[Scope]]; }

type Reader = { tokens: Vec[Str]; next: Int; }

fn Value.to_str(&self) -> Str {
  match self {
    Value.Nil => "nil",
    Value.Truth(holds) => if holds { "#t" } else { "#f" },
    Value.Number(n) => n.to_str(),
    Value.Symbol(name) => name,
    Value.List(items) => "(" + items.iter().map(|item| item.to_str()).collect().join(" ") + ")",
    Value.Builtin(name, _) => "<builtin " + name + ">",
    Value.Lambda(parameters, _, _) => "<lambda of " + parameters.len() + ">",
  }
}

fn Value.number(&self) -> Result[Int, Problem] {
  if self is Value.Number(n) { Ok(n) } else { Err(self.is_not("a number")) }
}

fn Value.symbol(&self) -> Result[Str, Problem] {
  if self is Value.Symbol(name) { Ok(name) } else { Err(self.is_not("a symbol")) }
}

fn Value.list(&self) -> Result[&Vec[Value], Problem] {
  if self is Value.List(items) { Ok(&items) } else { Err(self.is_not("a list")) }
}

fn Value.is_not(&self, expected: Str) -> Problem { Problem.WrongType(expected, self.to_str()) }

fn Value.is_true(&self) -> Bool { !(self is Value.Nil | Value.Truth(false)) }

fn Reader.new(source: Str) -> Reader {
  let spaced = source.replace("(", " ( ").replace(")", " ) ").replace("'", " ' ");
  Reader{ tokens: spaced.split_whitespace(), next: 0 }
}

fn Reader.peek(&self) -> Option[Str] { self.tokens.get(self.next) }

fn Reader.read(&mut self) -> Result[Value, Problem] {
  let token = self.peek().ok_or(Problem.Syntax("the text ends too soon"))?;
  self.next += 1;
  match token {
    "(" => {
      var items = [];
      while self.peek() != Some(")") { items.push(self.read()?); }
      self.next += 1;
      Ok(Value.List(items))
    }
    ")" => Err(Problem.Syntax("a `)` closes nothing")),
    "'" => Ok(Value.List([Value.Symbol("quote"), self.read()?])),
    "#t" | "#f" => Ok(Value.Truth(token == "#t")),
    _ => Ok(token.parse_int().map(Value.Number).unwrap_or(Value.Symbol(token))),
  }
}

fn Scope.inside(outer: Option[Rc[Scope]]) -> Rc[Scope] {
  Rc.new(Scope{ names: RefCell.new(Map.new()), outer })
}

fn Scope.define(&self, name: Str, value: Value) { self.names.borrow_mut().insert(name, value); }

fn Scope.find(&self, name: Str) -> Result[Value, Problem] {
  if self.names.borrow().get(&name) is Some(value) { return Ok(value); }
  match self.outer {
    Some(outer) => outer.find(name),
    None => Err(Problem.Unbound(name)),
  }
}

fn expect_count(items: Slice[Value], expected: Int) -> Result[(), Problem] {
  if items.len() == expected { Ok(()) } else { Err(Problem.WrongCount(expected, items.len())) }
}

fn evaluate(form: &Value, scope: &Rc[Scope]) -> Result[Value, Problem] {
  match form {
    Value.Symbol(name) => scope.find(name),
    Value.List(items) if !items.is_empty() => evaluate_list(&items[0], items[1..], scope),
    _ => Ok(form.clone()),
  }
}

fn evaluate_list(head: &Value, rest: Slice[Value], scope: &Rc[Scope]) -> Result[Value, Problem] {
  match head {
    Value.Symbol("quote") => {
      expect_count(rest, 1)?;
      Ok(rest[0])
    }
    Value.Symbol("if") => {
      expect_count(rest, 3)?;
      evaluate(&rest[if evaluate(&rest[0], scope)?.is_true() { 1 } else { 2 }], scope)
    }
    Value.Symbol("define") => {
      expect_count(rest, 2)?;
      scope.define(rest[0].symbol()?, evaluate(&rest[1], scope)?);
      Ok(Value.Nil)
    }
    Value.Symbol("lambda") => {
      expect_count(rest, 2)?;
      var parameters = [];
      for parameter in rest[0].list()? { parameters.push(parameter.symbol()?); }
      Ok(Value.Lambda(parameters, Box.new(rest[1]), scope.clone()))
    }
    _ => {
      var arguments = [];
      for argument in rest { arguments.push(evaluate(&argument, scope)?); }
      apply(&evaluate(head, scope)?, &arguments)
    }
  }
}

fn apply(function: &Value, arguments: &Vec[Value]) -> Result[Value, Problem] {
  match function {
    Value.Builtin(_, run) => run(arguments),
    Value.Lambda(parameters, body, outer) => {
      expect_count(arguments, parameters.len())?;
      let scope = Scope.inside(Some(outer.clone()));
      for (name, value) in parameters.iter().zip(arguments.iter()) { scope.define(name, value); }
      evaluate(body, &scope)
    }
    _ => Err(function.is_not("a function")),
  }
}

fn Scope.offer(&self, name: Str, count: Int, run: fn(&Vec[Value]) -> Result[Value, Problem]) {
  self.define(
    name,
    Value.Builtin(name, |arguments| {
      expect_count(arguments, count)?;
      run(arguments)
    }),
  );
}

fn Scope.offer_arithmetic(&self, name: Str, combine: fn(Int, Int) -> Option[Value]) {
  self.offer(name, 2, |pair| {
    combine(pair[0].number()?, pair[1].number()?).ok_or(Problem.DivisionByZero)
  });
}

fn standard_scope() -> Rc[Scope] {
  let scope = Scope.inside(None);
  scope.offer_arithmetic("+", |a, b| Some(Value.Number(a + b)));
  scope.offer_arithmetic("-", |a, b| Some(Value.Number(a - b)));
  scope.offer_arithmetic("*", |a, b| Some(Value.Number(a * b)));
  scope.offer_arithmetic("/", |a, b| a.checked_div(b).map(Value.Number));
  scope.offer_arithmetic("<", |a, b| Some(Value.Truth(a < b)));
  scope.offer("null?", 1, |given| Ok(Value.Truth(given[0].list()?.is_empty())));
  scope.offer("car", 1, |given| Ok(given[0].list()?.first().unwrap_or(Value.Nil)));
  scope.offer("cdr", 1, |given| Ok(Value.List(given[0].list()?.iter().skip(1).collect())));
  scope.offer("cons", 2, |given| {
    var items = [given[0]];
    items.extend(given[1].list()?);
    Ok(Value.List(items))
  });
  scope
}

fn main() {
  let scope = standard_scope();
  // A function holds the scope that holds it, and only this breaks the cycle.
  defer scope.names.borrow_mut().clear();
  let session = [
    "(define factorial (lambda (n) (if (< n 2) 1 (* n (factorial (- n 1))))))",
    "(factorial 15)",
    "(define map (lambda (f xs) (if (null? xs) '() (cons (f (car xs)) (map f (cdr xs))))))",
    "(map factorial '(1 2 3 4 5))",
    "(define adder (lambda (n) (lambda (m) (+ n m))))",
    "(map (adder 10) '(1 2 3))",
    "adder",
    "(/ 1 0)",
    "(+ 1 'two)",
    "(factorial 1 2)",
    "(missing)",
    "(+ 1",
  ];
  for line in session {
    match Reader.new(line).read().and_then(|form| evaluate(&form, &scope)) {
      Ok(Value.Nil) => {}
      Ok(value) => io.println(line + " = " + value),
      Err(problem) => io.println(line + " fails: " + problem),
    }
  }
}

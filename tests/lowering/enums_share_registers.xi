// Variants whose fields overlap in one register keep every bit, in variables and in memory.
use xiom.io;

enum Token { Number(value: Float64), Pair(a: Int32, b: Int8), Small(x: Float32, y: Int16), End }

fn make(which: Int) -> Token {
  match which {
    0 => Token.Number(-2.5),
    1 => Token.Pair(-7, -3),
    2 => Token.Small(1.5, -300),
    _ => Token.End,
  }
}

fn show(token: Token) -> Str {
  match token {
    Token.Number(value) => value.to_str(),
    Token.Pair(a, b) => a.to_str() + " " + b.to_str(),
    Token.Small(x, y) => x.to_str() + " " + y.to_str(),
    Token.End => "end",
  }
}

fn main() {
  var stored = Vec[Option[Token]].new();
  for which in 0..4 {
    var token = make(which);
    if token is Token.Pair(_, b) { b -= 1; }
    stored.push(Some(token));
  }
  for token in stored { io.println(show(token.unwrap())); }
}

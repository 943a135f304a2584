// It gets a copy of its own.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn curry(v: &Vec[Str]) -> fn() -> Str {
  let w = v.clone();
  let f = fn() -> fn() -> Str { fn() -> Str { w[0] } };
  let r = f();
  io.println(w.len());
  r
}

fn wrap(f: impl fn() -> Str) -> fn() -> Str {
  let mkr = fn() -> fn() -> Str { fn() -> Str { f() } };
  mkr()
}

fn go() -> fn() -> Str {
  let w = [text(2)];
  let r = wrap(|| w[0]);
  io.println(w.len());
  r
}

fn main() {
  io.println(curry(&[text(1)])());
  io.println(go()());
}

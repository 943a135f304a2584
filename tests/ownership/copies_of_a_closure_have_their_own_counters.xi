// A closure in a captured vector is part of the value.
use xiom.io;

fn cnt() -> fn() -> Int {
  var n = 0;
  fn() -> Int {
    n += 1;
    n
  }
}

fn wrap(k: Vec[fn() -> Int]) -> fn() -> Str { fn() -> Str { k[0]().to_str() } }

fn main() {
  let f = wrap([cnt()]);
  f();
  f();
  let g = f;
  g();
  io.println(f());
  io.println(g());
}

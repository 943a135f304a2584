// flags: --strict --check-heap
// A copy of a function value has its own captures, and one that is kept outlives its maker.
use xiom.io;
fn counter() -> fn() -> Int {
  var n = 0;
  fn() -> Int {
    n += 1;
    n
  }
}
fn twice(f: fn() -> Int) -> Int {
  f();
  f()
}
fn keep(all: &mut Vec[fn(Int) -> Int], f: fn(Int) -> Int) { all.push(f); }
fn main() {
  var next = counter();
  next();
  io.println(twice(next));
  io.println(next());
  var all = Vec[fn(Int) -> Int].new();
  for i in 0..2 {
    let v = [i];
    keep(&mut all, |x| x + v[0]);
  }
  io.println(all[0](10) + all[1](10));
}

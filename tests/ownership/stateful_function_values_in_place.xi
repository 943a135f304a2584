// flags: --strict --check-heap
// A binding calls a function value where it lies, so its state persists.
use xiom.io;
type M = { all: Vec[fn() -> Int]; one: Option[fn() -> Int]; }
fn counter() -> fn() -> Int {
  var n = 0;
  fn() -> Int {
    n += 1;
    n
  }
}
fn M.call(&self) -> Int { match self.one { Some(f) => f(), None => 0 } }
fn main() {
  let m = M{ all: [counter()], one: Some(counter()) };
  for f in m.all { f(); }
  m.call();
  io.println(m.all[0]() + m.call());
}

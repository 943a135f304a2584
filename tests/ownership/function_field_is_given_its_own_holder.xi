// Another closure of its type keeps state.
use xiom.io;

type C = { f: fn(&mut C) -> Int; n: Int; }

fn C.go(&mut self) -> Int { (self.f)(self) }

fn main() {
  var k = 0;
  let other: fn(&mut C) -> Int = fn(c: &mut C) -> Int {
    k += 1;
    k
  };
  var c = C{
    f: fn(c: &mut C) -> Int {
      c.n += 1;
      c.n
    },
    n: 0,
  };
  io.println(c.go() + other(&mut c));
}

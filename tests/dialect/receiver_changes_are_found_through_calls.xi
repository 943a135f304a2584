// flags: --strict
// A bare `self` is `&mut` if any chain of calls changes it, in whatever order they are declared.
use xiom.io;

type Inner = { hits: Int; }
type Outer = { parts: Vec[Inner]; }

fn main() {
  var outer = Outer{ parts: [Inner{ hits: 0; }]; };
  outer.first();
  outer.ping(3);
  io.println(read(&outer));
}

fn read(outer: &Outer) -> Int { return outer.total(); }
fn Outer.total(self) -> Int { return self.parts[0].hits; }
fn Outer.first(self) { second(); }
fn Outer.second() { parts[0].hit(); }
fn Outer.ping(self, n: Int) { if n > 0 { self.pong(n - 1); } }
fn Outer.pong(self, n: Int) {
  let again = fn() { self.first(); };
  again();
  self.ping(n);
}
fn Inner.hit(self) { self.hits = self.hits + 1; }

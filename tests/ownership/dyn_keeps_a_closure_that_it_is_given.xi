// So the closure gets its own captures.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface I { fn set(&mut self, f: fn()); fn go(&self); }

type P = { f: fn(); }
fn P.set(&mut self, f: fn()) { self.f = f; }
fn P.go(&self) { (self.f)(); }

fn put(d: &mut dyn I) {
  let s = [text(1)];
  d.set(fn() { io.println(s[0]); });
  io.println(s.len());
}

fn main() {
  var b: Box[dyn I] = Box.new(P{ f: fn() {} });
  put(&mut *b);
  b.go();
  var p = P{ f: fn() {} };
  put(&mut p);
  p.go();
}

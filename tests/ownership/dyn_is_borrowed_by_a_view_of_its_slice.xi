// error: E002
// Another method writes through the same hidden slice.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface I { fn first(&self) -> &Str; fn wipe(&mut self); }

type P = { v: Slice[Vec[Str]]; }
fn P.first(&self) -> &Str { &self.v[0][0] }
fn P.wipe(&mut self) { self.v[0].clear(); }

fn go(p: &mut dyn I) {
  let f = p.first();
  p.wipe();
  io.println(f);
}

fn main() {
  var v = [[text(1)]];
  var p = P{ v: v.as_mut_slice() };
  go(&mut p);
}

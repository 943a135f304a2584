// error: E002
// Both results would be the same hidden `&mut`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface I { fn get(&mut self) -> Option[&mut Vec[Str]]; }

type P = { v: Option[&mut Vec[Str]]; }
fn P.get(&mut self) -> Option[&mut Vec[Str]] { self.v }

fn go(p: &mut dyn I) {
  let e = &p.get().unwrap()[0];
  p.get().unwrap().clear();
  io.println(e);
}

fn main() {
  var v = [text(1)];
  var p = P{ v: Some(&mut v) };
  go(&mut p);
}

// error: E002
// The caller cannot tell where it came from.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface I { fn get(&mut self) -> Slice[Str]; }

type P = { v: Slice[Str]; }
fn P.get(&mut self) -> Slice[Str] { self.v }

fn main() {
  let v = [text(1)];
  let e = &v[0];
  var p = P{ v: v.as_slice() };
  let d: &mut dyn I = &mut p;
  var s = d.get();
  s[0] = "x";
  io.println(e);
}

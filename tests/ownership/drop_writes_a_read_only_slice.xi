// error: E002
// No statement shows the call of `drop`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type P = { s: Slice[Str]; }

impl Drop for P { fn drop(&mut self) { self.s[0] = "x"; } }

fn main() {
  let v = [text(1)];
  let e = v[0].bytes();
  { let p = P{ s: v.as_slice() }; }
  io.println(v[0]);
}

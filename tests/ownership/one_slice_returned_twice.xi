// error: E002
// The two results overlap.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn two(a: &mut Vec[Vec[Str]]) -> (Slice[Vec[Str]], Slice[Vec[Str]]) {
  let s = a.as_mut_slice();
  (s, s)
}

fn main() {
  var v = [[text(1)]];
  var (t, s) = two(&mut v);
  let e = &t[0][0];
  s[0].clear();
  io.println(e);
}

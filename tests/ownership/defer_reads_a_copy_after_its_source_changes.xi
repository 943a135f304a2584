// The copy cannot be left out.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn f(v: &mut Vec[Str]) -> Int {
  let s = v[0];
  defer io.println(s);
  defer v.clear();
  1
}

fn main() {
  var v = [text(1)];
  f(&mut v);
}

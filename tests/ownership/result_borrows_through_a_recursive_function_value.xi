// error: E003
// The arguments change places on the way.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn a(x: &Str, y: &Str, n: Int) -> &Str { if n == 0 { x } else { b(y, x, n - 1) } }

fn b(x: &Str, y: &Str, n: Int) -> &Str {
  let k = a;
  k(x, y, n)
}

fn main() {
  let s = text(1);
  var r = &s;
  {
    let t = text(2);
    r = a(&s, &t, 1);
  }
  io.println(r);
}

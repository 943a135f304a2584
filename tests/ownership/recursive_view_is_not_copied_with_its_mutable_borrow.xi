// error: E002
// Each copy would have the same `&mut`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type N = { out: &mut Vec[Str]; up: Option[&N]; }

fn f(n: &N) {
  var a = *n;
  var b = *n;
  let e = &a.out[0];
  b.out.clear();
  io.println(e);
}

fn main() {
  var v = [text(1)];
  let n = N{ out: &mut v, up: None };
  f(&n);
}

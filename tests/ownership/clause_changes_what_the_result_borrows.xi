// error: E002
// The result is still needed then.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn f(v: &mut Vec[Str]) -> &Str
  ensures: {
    v.clear();
    true
  }
{
  &v[0]
}

fn main() {
  var v = [text(1)];
  io.println(f(&mut v));
}

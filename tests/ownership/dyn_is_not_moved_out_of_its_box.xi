// error: E001
// It has no size.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface I { fn go(&self) -> Str; }

type A = { s: Str; }
type B = { n: Int; }

fn A.go(&self) -> Str { self.s }
fn B.go(&self) -> Str { "b" }

fn main() {
  var x: Box[dyn I] = Box.new(A{ s: text(1) });
  var y: Box[dyn I] = Box.new(B{ n: 1 });
  *x = *y;
  io.println(x.go());
}

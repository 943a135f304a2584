// error: E003
// The closure that made it may end first.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn mkf() -> fn() -> fn() {
  let s = text(1);
  fn() -> fn() {
    let r = &s;
    fn() { io.println(r); }
  }
}

fn main() {
  var k: fn() = fn() {};
  {
    let m = mkf();
    k = m();
  }
  k();
}

// error: E003
// A function value hides its captures, but not what it does among them.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var keep: Option[&Str] = None;
  {
    let s = text(1);
    let r = &s;
    let k = &mut keep;
    let f: fn() = fn() { *k = Some(r); };
    f();
  }
  io.println(keep.unwrap());
}

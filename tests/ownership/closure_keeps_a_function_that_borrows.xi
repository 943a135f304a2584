// error: E003
// The caller cannot see how long a closure keeps what it is given.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var keep: fn() = fn() {};
  {
    let k = &mut keep;
    let set: fn(fn()) = fn(g: fn()) { *k = g; };
    let s = text(1);
    let r = &s;
    set(fn() { io.println(r); });
  }
  keep();
}

// exit: 1
// stderr: it captured was copied or called again while it was running
// Copies of a closure that writes through a borrow are one closure.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(1)];
  let r = &mut v;
  let f: fn(fn()) = fn(k: fn()) {
    r.push(text(2));
    let e = &r[0];
    k();
    io.println(e);
    r.clear();
  };
  let g = f;
  f(fn() { g(fn() {}); });
}

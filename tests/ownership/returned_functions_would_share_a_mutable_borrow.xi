// error: E003
// Each call would give out the same `&mut`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn go(m: &fn() -> fn(fn())) {
  let a = m();
  let b = m();
  a(fn() { b(fn() {}); });
}

fn main() {
  var v = [text(1)];
  let r = &mut v;
  let m: fn() -> fn(fn()) = fn() -> fn(fn()) {
    fn(k: fn()) {
      r.push(text(1));
      let e = &r[0];
      k();
      io.println(e);
      r.clear();
    }
  };
  go(&m);
}

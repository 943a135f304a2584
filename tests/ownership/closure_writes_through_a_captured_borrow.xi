// error: E002
// A closure that writes through a borrow is as exclusive as the borrow.
fn main() -> Int {
  var v = [1];
  let p = &mut v;
  let f: fn() = fn() { p.clear(); };
  let r = &p[0];
  f();
  *r
}

// error: E002
// A function value cannot be called again while what it lent is in use.
fn main() -> Int {
  var v = [1];
  let p = &mut v;
  let f: fn() -> &Int = fn() -> &Int {
    p.push(1);
    &p[0]
  };
  let r = f();
  f();
  *r
}

// error: E003
// A borrow of a capture cannot outlive the function value.
fn make() -> fn() -> &Int {
  let v = [1];
  fn() -> &Int { &v[0] }
}
fn main() -> Int {
  let n = 0;
  var r = &n;
  {
    let f = make();
    r = f();
  }
  *r
}

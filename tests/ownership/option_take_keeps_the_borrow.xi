// error: E002
// A view that is taken out of an `Option` still borrows its source.
fn main() -> Int {
  var v = [1];
  var o = Some(&v[0]);
  let r = o.take().unwrap();
  v.clear();
  *r
}

// error: E003
// A borrow from one pass cannot be used in the next.
fn main() -> Int {
  let z = 0;
  var r = &z;
  var t = 0;
  for i in 0..2 {
    t += *r;
    let v = [i];
    r = &v[0];
  }
  t
}

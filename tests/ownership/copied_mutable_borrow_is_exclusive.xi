// error: E002
// While a copy of a `&mut` is in use, the original is not.
fn f(v: &mut Vec[Int]) -> Int {
  let other = v;
  let first = &v[0];
  other.push(1);
  *first
}
fn main() {
  var v = [1];
  f(&mut v);
}

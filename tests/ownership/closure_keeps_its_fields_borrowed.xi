// error: E002
// The fields that a closure reads cannot change while it is needed.
type C = { v: Vec[Int]; k: Int; }
fn f(c: &mut C) {
  let g = || c.v[0] + c.k;
  c.v.clear();
  g();
}
fn main() {}

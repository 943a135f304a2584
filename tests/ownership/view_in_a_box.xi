// error: E003
// A box is a heap container.
fn wrap(r: &Int) -> Int {
  let b = Box[&Int].new(r);
  0
}
fn main() {
  let n = 1;
  wrap(&n);
}

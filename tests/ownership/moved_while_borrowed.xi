// error: E002
// An owning value cannot be moved from under a borrow.
fn main() -> Int {
  let v = [1];
  let r = &v[0];
  let w = v;
  *r
}

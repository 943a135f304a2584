// error: E002
// Two copies of one `iter_mut` would hand out each element twice.
fn dup[T](x: T) -> (T, T) { (x, x) }
fn main() {
  var v = [[1]];
  var (i, j) = dup(v.iter_mut());
  let a = i.next().unwrap();
  let b = j.next().unwrap();
  let e = &a[0];
  *b = [];
  io.println(*e);
}

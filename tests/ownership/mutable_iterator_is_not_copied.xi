// error: E002
// Two copies of a mutable view cannot both be used.
fn main() {
  var v = [[1]];
  var a = v.as_mut_slice();
  var b = a;
  let r = &a[0][0];
  b[0].clear();
  *r;
}

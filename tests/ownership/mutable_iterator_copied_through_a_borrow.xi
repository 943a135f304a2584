// error: E002
// A copy made through `&` cannot hand out `&mut`.
fn cp[T](x: &T) -> T { x }
fn main() {
  var v = [[1]];
  var it = v.iter_mut();
  var i = cp(&it);
  var j = cp(&it);
  let a = i.next().unwrap();
  let b = j.next().unwrap();
  let e = &a[0];
  *b = [];
  io.println(*e);
}

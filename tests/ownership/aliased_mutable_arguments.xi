// error: E002
// One `&mut` cannot be passed twice.
fn both(a: &mut Vec[Int], b: &mut Vec[Int]) { a.push(b.len()); }
fn twice(v: &mut Vec[Int]) { both(v, v); }
fn main() {
  var v = [1];
  twice(&mut v);
}

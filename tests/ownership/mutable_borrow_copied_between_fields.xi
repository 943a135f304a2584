// error: E002
// One struct cannot hold the same `&mut` twice.
type W = { a: &mut Vec[Int]; b: &mut Vec[Int]; }
fn main() -> Int {
  var x = [1];
  var y = [2];
  var w = W{ a: &mut x, b: &mut y };
  w.b = w.a;
  let r = &w.a[0];
  w.b.clear();
  *r
}

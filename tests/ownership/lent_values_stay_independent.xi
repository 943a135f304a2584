// flags: --strict --check-heap
// A copy that is left out is made after all when its source changes.
use xiom.io;
type Holder = { name: Str; rows: Vec[Vec[Int]]; }
var label = "";
fn fresh(n: Int) -> Str { n.to_str() + " is long enough for the heap" }
fn Holder.rename(&mut self, old: Str) -> Int {
  self.name = fresh(22);
  old.len()
}
fn relabel(old: Str) -> Int {
  label = fresh(333);
  old.len()
}
fn main() {
  var h = Holder{ name: fresh(1), rows: [[1], [2]] };
  io.println(h.rename(h.name));
  label = fresh(1);
  io.println(relabel(label));
  let row = h.rows[0];
  let again = row;
  let first = &again[0];
  h.rows.clear();
  io.println(*first);
  var v = [3];
  let peek = || v[0];
  v[0] = 0;
  io.println(peek());
  var a = [5];
  let b = Some(a);
  a = [6];
  io.println(b.unwrap()[0] + a[0]);
}

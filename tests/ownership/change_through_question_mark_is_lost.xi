// error: E002
// `get` gives a copy, with `?` too.
type P = { x: Int; }
fn P.inc(&mut self) { self.x += 1; }
fn f(v: &mut Vec[P]) -> Option[Int] {
  v.get(0)?.inc();
  Some(v[0].x)
}
fn main() {
  var v = [P{ x: 1 }];
  io.println(f(v).value);
}

// A `match` on `get` borrows an element that cannot be copied.
interface S { fn a(&self) -> Int; }
type A = { x: Int; }
fn A.a(&self) -> Int { self.x }
fn u(b: Box[dyn S]) -> Int { b.a() }
fn main() {
  let v: Vec[Box[dyn S]] = [Box.new(A{ x: 1 })];
  io.println(v[0].a() + v.get(0).unwrap().a());
  match v.get(0) {
    Some(s) => io.println(s.a()),
    None => {}
  }
  if let Some(f) = v.first() { io.println(f.a()); }
}

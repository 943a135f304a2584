// An initialiser sees the receiver that a method's body decides.
type P = { x: Int; }
fn P.double() -> Int { x * 2 }
fn P.grown(self) -> Int {
  grow();
  x
}
fn P.grow() { x += 1; }
fn P.noisy() -> Int {
  io.println("noisy");
  x
}
const A = P{ x: 2 }.double();
const B = P{ x: 2 }.grown();
const C = P.double(P{ x: 5 });
const D = P{ x: 7 }.noisy();
var e = P{ x: 4 }.grown();
fn main() {
  const F = P{ x: 6 }.double();
  io.println([A, B, C, D, e, F, comptime P{ x: 1 }.grown()]);
}

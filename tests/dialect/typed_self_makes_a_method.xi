// A function whose first parameter is `self: T` is a method of `T`.
type P = { x: Int; }
fn get(self: &P) -> Int { self.x }
fn main() {
  let p = P{ x: 1 };
  io.println(get(&p) + p.get());
}

// An operator finds a generic method whose receiver only its body shows.
type V[T] = { x: T; tag: Int; }
fn V.eq[T](other: &V[T]) -> Bool { x == other.x }
fn V.add[T](other: &V[T]) -> V[T] { V{ x: self.x + other.x, tag: 0 } }
fn V.compare[T](other: &V[T]) -> Int { other.tag - tag }
fn main() {
  let a = V{ x: 1, tag: 1 };
  let b = V{ x: 1, tag: 2 };
  io.println(a == b);
  io.println((a + b).x);
  io.println(a > b);
}

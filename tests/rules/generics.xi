// flags: --strict
// Generics and interfaces: bounds, constants, defaults, implicit generics and `dyn`.
interface Shape {
  fn area(self) -> Int;
  fn name() -> Str { "shape" }
  fn describe(&self) -> Str { name() + " " + area() }
  fn grow(&mut self, by: Int);
}
interface Solid: Shape { depth: Int; fn volume(&self) -> Int { self.area() * self.depth } }
interface Zero { fn zero() -> Self; }
interface Into[T] { fn convert(&self) -> T; }
interface Halves[T] { fn half(self) -> T; }
type Square = { side: Int; depth: Int; }
enum Blob { Small, Large(Int) }
type Ring[T, const N: Int] = { slots: [N]T; }
type Wrap[T] = { inner: T; }

fn Square.area() -> Int { side * side }
fn Square.grow(self, by: Int) { side += by; }
fn Square.name(&self) -> Str { "square" }
fn Square.zero() -> Square { Square{ side: 0, depth: 0 } }
fn Square.convert(&self) -> Str { "sq" }
impl Shape for Blob {
  fn area(blob: &Blob) -> Int { if blob is Large(n) { n } else { 1 } }
  fn grow(&mut self, by: Int) { *self = Large(self.area() + by); }
}
impl Shape for Wrap[T] {
  fn area(&self) -> Int { self.inner.area() + 100 }
  fn grow(&mut self, by: Int) { self.inner.grow(by); }
}
impl Zero for Int { fn zero() -> Int { 0 } }
impl Halves[Int] { fn half(self) -> Int { self / 2 } }
impl Halves[Float64] { fn half(self) -> Float64 { self / 2 } }

fn join[A, B](a: A, b: B) -> Str { (a + a).to_str() + b.to_str() }
fn fresh[T: Zero]() -> T { T.zero() }
fn converted[T, S: Into[T]](source: S) -> T { source.convert() }
fn total[const N: Int](items: &[N]Int) -> Int {
  var sum = N * 100;
  for n in items { sum += n; }
  sum
}
fn doubled[T, const N: Int](items: [N]T) -> [N]T {
  var out: [N]T;
  for i in 0..N { out[i] = items[i] * 2; }
  out
}
fn Ring[T, N].capacity(&self) -> Int { N }
fn sizes(a: &Shape, b: impl Shape, c: Shape, d: &mut Shape) -> Int {
  d.grow(1);
  a.area() + b.area() + c.area()
}
fn all_areas(shapes: &Vec[Shape]) -> Int { shapes.iter().map(|shape| shape.area()).sum() }
fn erased(shape: &mut dyn Shape) -> Str {
  shape.grow(1);
  shape.describe()
}
fn through[S: Shape](shape: &S) -> Int { shape.area() }
fn solid(shape: &dyn Solid) -> Int { shape.volume() + through(shape) + plain(shape) }
fn plain(shape: &dyn Shape) -> Int { shape.area() }
fn pick(large: Bool) -> Box[dyn Shape] {
  if large { Box.new(Large(9)) } else { Box.new(Square.zero()) }
}
fn hidden(side: Int) -> impl Shape {
  if side < 0 { return hidden(-side); }
  Square{ side, depth: 1 }
}
fn wrapped[S: Shape](shape: S) -> impl Shape { Wrap{ inner: shape } }
fn predefined[T: Eq + Ord + Clone + Hash + Display + Debug + Default + Send + Sync + Comparable](
  a: T
) -> Bool {
  a.clone() == a && a >= T.default() && a.hash() == a.hash() && a.fmt() == a.to_str()
}

fn main() {
  assert(join(1, 'c') + join("a", 0.5) == "2caa0.5" && fresh[Int]() + fresh[Square]().side == 0);
  var square: Square = fresh();
  square.grow(3);
  square.depth = 2;
  assert(converted(square) == "sq" && 7.half() == 3 && 7.0.half() == 3.5);
  let three: [3]Int = [1, 2, 3];
  assert(
    total(&three) == 306 && total([5]) == 105 && doubled(three)[2] == 6 && doubled([0.5])[0] == 1.0,
  );
  assert(Ring{ slots: three }.capacity() == 3 && Ring[Str, 1]{ slots: ["a"] }.capacity() == 1);
  var blob = Small;
  assert(square.describe() == "square 9" && blob.describe() == "shape 1" && square.volume() == 18);
  assert(sizes(&square, Small, Large(5), &mut blob) == 15 && all_areas(&[blob, Small]) == 3);
  assert(erased(&mut Wrap{ inner: blob }) == "shape 103" && solid(&square) == 36);
  var shapes = [pick(true), pick(false)];
  shapes.push(Box.new(Wrap{ inner: pick(true) }));
  for shape in &mut shapes { shape.grow(1); }
  assert(shapes[0].area() + through(&shapes[1]) + plain(&shapes[2]) == 121);
  assert(hidden(-2).describe() == "square 4" && wrapped(wrapped(Small)).area() == 201);
  assert(predefined(1) && predefined("a") && predefined((1, 2.5)) && predefined(Some('c')));
}

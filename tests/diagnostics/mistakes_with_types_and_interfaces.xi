// error: T001
// error: E002
// Mistakes with structs, interfaces, generics and imports.
use xiom.io;
type P = { x: Int; }
interface Shape { fn area(&self) -> Float64; fn name(&self) -> Str; }
impl Shape for P { fn area(&self) -> Int { 1 } fn nmae(&self) -> Str { "" } }
fn show[T: Shape](s: T) {}
fn P.set(&self, v: Int) { self.x = v; }
fn twice[T](a: T) -> T { a * 2 }
#[derive(Clone)]
type R = { y: Int; }
fn main() {
  show(P{ x: 1 });
  let p = P{ x: 1, z: 2 };
  let q = P{};
  p.x = 2;
  twice("a");
  io.println(p);
  P.set(1);
  let m = HashMap.new();
  let j = json_parse("1");
  let r = Rc.new(1);
  let mu = Mutex.new(1);
  let d = Map[Str].new();
  var names = Vec.new(); names.push(1); names.push("a");
  let x = xiom.maths.sqrt(2.0);
}

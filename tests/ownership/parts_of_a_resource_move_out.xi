// flags: --strict --check-heap
// What stays behind is dropped once, in order, on every path.
use xiom.io;
type T = { name: Str; }
impl Drop for T { fn drop(&mut self) { io.println("drop " + self.name); } }
type Three = { a: T; b: Box[T]; c: T; }
fn take(t: T) {}
fn run(which: Int) {
  var all = Three{ a: T{ name: "a" }, b: Box.new(T{ name: "b" }), c: T{ name: "c" } };
  if which == 1 {
    take(all.c);
  } elif which == 2 {
    take(*all.b);
    all.c = T{ name: "new" };
  }
  io.println("end");
}
fn make() -> Result[(T, Str), Int] { Ok((T{ name: "r" }, 12345.to_str())) }
fn split() -> Result[Int, Int] {
  let (r, s) = make()?;
  io.println(s);
  Ok(0)
}
fn main() {
  for which in 0..3 { run(which); }
  split();
}

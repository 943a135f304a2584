// error: E002
// The value of an `if` is a copy.
type P = { x: Int; }
fn P.inc(&mut self) { self.x += 1; }
fn main() {
  var a = P{ x: 1 };
  var b = a;
  (if true { a } else { b }).inc();
  io.println(a.x + b.x);
}

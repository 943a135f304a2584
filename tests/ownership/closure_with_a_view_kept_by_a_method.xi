// error: E003
// A method that keeps a function value passes its borrows on to the receiver.
type B = { f: fn() -> Int; }
fn B.set(&mut self, f: fn() -> Int) { self.f = f; }
fn main() -> Int {
  var b = B{ f: || 0 };
  {
    let n = 1;
    let r = &n;
    b.set(|| *r);
  }
  (b.f)()
}

// error: E002
// A callee cannot write through a slice that came from a shared borrow.
fn zero(s: Slice[Int]) { s[0] = 0; }
fn relay(s: Slice[Int]) { zero(s); }
fn start(v: &Vec[Int]) { relay(v.as_slice()); }
fn main() {
  let v = [1];
  start(&v);
}

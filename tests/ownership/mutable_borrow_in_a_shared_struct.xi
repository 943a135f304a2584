// error: E002
// A `&mut` cannot be copied out of a shared borrow and written through.
type W = { out: &mut Vec[Int]; }
fn W.add(&self) {
  let out = self.out;
  out.push(1);
}
fn main() {
  var v = [1];
  let w = W{ out: &mut v };
  w.add();
}

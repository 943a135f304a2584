// error: E002
// Copying a slice out of a shared borrow gives no right to write.
type W = { items: Slice[Int]; }
fn W.zero(&self) {
  var copy = self.items;
  copy[0] = 0;
}
fn main() {
  var v = [1];
  let w = W{ items: v.as_mut_slice() };
  w.zero();
}

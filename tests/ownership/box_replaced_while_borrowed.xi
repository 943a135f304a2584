// error: E002
// The contents of a box end with it.
fn main() -> Int {
  var b = Box.new([1]);
  let r = &b[0];
  b = Box.new([2]);
  *r
}

// error: E002
// An adapter borrows what its iterator does.
fn main() {
  var v = [1];
  var it = v.iter().map(|x| x + 1);
  v.clear();
  it.next();
}

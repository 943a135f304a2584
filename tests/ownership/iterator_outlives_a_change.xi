// error: E002
// An iterator borrows its container.
fn main() {
  var v = [1];
  var it = v.iter();
  v.clear();
  it.next();
}

// error: E002
// A slice of a slice still borrows the vector.
fn main() -> Int {
  var v = [1, 2];
  let s = v.slice(0, 2).slice(0, 1);
  let r = &s[0];
  v.push(3);
  *r
}

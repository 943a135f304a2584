// error: E002
// A borrow of an element cannot go to a call that may grow the vector.
fn add(v: &mut Vec[Str], s: &Str) {
  v.push("x");
  v.push(*s);
}
fn main() {
  var v = ["a"];
  add(&mut v, &v[0]);
}

// error: E002
// A writable slice is exclusive.
fn f(s: Slice[Str]) -> Int {
  let first = &s[0];
  s[0] = "b";
  first.len()
}
fn main() {
  var v = ["a"];
  f(&mut v);
}

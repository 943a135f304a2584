// error: E002
// Two results that may overlap are not both writable.
fn pair(s: Slice[Str]) -> (Slice[Str], Slice[Str]) { (s, s) }
fn main() -> Int {
  var v = ["a"];
  var (a, b) = pair(v.as_mut_slice());
  let r = &a[0];
  b[0] = "b";
  r.len()
}

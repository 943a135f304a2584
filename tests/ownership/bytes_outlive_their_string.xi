// error: E002
// The bytes of a string borrow the variable.
fn main() -> Int {
  var s = 1.to_str();
  let b = s.as_bytes();
  s = "x";
  b[0] as Int
}

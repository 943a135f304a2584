// error: T001
// A `let` is assigned once.
fn main() {
  let n: Int;
  for i in 0..2 { n = i; }
}

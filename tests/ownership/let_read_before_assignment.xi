// error: T001
// A `let` needs a value on every path.
fn f(c: Bool) -> Int {
  let n: Int;
  if c { n = 1; }
  n
}
fn main() { f(true); }

// error: T001
// A `let` with no value is assigned exactly once before it is read.
fn twice() {
  let n: Int;
  n = 1;
  n = 2;
}

fn main() -> Int {
  let n: Int;
  if "".len() > 0 { n = 1; }
  n
}

// error: P001
// Indentation shows which brace lost its partner, and the next declaration is read as usual.
fn first(n: Int) -> Int {
  if n > 0 {
    return 1;

  while n < 0 {
    n += 1;
  }
  n
}

fn main() {
  first(1);
}

// error: P001
fn main() {
  let number = 1;
  let borrow = &and number;
}

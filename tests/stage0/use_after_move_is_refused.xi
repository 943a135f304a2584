// stage0-error: 5:24: the implicit copy of a value that is moved here
fn take(items: Vec[Int]) {}
fn main() {
  let items = [1];
  for _ in 0..2 { take(items); }
}

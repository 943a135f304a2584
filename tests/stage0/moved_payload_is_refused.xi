// stage0-error: 5:37: the implicit copy of a value that is moved here
fn take(items: Vec[Int]) {}
fn main() {
  let maybe = Some([1]);
  if let Some(items) = maybe { take(items); }
  assert(maybe.is_some());
}

// `count` has an end on each turn and no start, which the verifier must let through.
// warning: E001
#[cold]
fn hidden[T](value: T) -> T { value }

#[cold]
fn bump(count: &mut Int, bytes: Vec[UInt8]) { *count += bytes.len(); }

fn main() {
  let bytes: Vec[UInt8] = [6];
  for _ in [false, true, false] {
    var count = 0;
    match bytes[0] {
      6 => hidden(bump)(&mut count, bytes),
      _ => {}
    }
    assert(count == 1);
  }
}

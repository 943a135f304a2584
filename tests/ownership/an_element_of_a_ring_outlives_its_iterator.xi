// error: E002
use xiom.collections;

fn main() {
  var ring = VecDeque[Vec[Int]].new();
  let first = ring.iter_mut().next().unwrap();
  ring.clear();
  first.push(1);
}

// error: E002
use xiom.collections;

fn main() {
  var map = BTreeMap[Int, Vec[Int]].new();
  let first = map.values_mut().next().unwrap();
  map.clear();
  first.push(1);
}

// error: E002
// `map.keys` is a copy.
fn main() {
  var m = Map[Int, Int].new();
  m.insert(1, 1);
  m.keys.push(5);
}

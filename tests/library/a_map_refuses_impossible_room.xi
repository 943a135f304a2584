// exit: 1
// stderr: a map cannot hold so many entries
fn main() {
  var map = Map[Int, Int].new();
  map.insert(1, 1);
  map.reserve(Int.max_value());
}

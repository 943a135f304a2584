// error: E002
// `for` borrows a map.
fn main() {
  var m = Map[Int, Int].new();
  for (k, v) in m { m.insert(k + 1, v); }
}

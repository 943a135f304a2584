// error: E002
// An insertion may move every entry.
fn main() {
  var m = Map[Int, Vec[Int]].new();
  let e = m.get_or_insert(1, [1]);
  m.insert(2, [2]);
  e.push(1);
}

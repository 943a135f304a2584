// A loop over `values()` acts as if they were copied, whether or not they are.
fn total(m: &Map[Int, Vec[Int]]) -> Int {
  var sum = 0;
  for row in m.values() { sum += row.len() + m.len(); }
  sum
}
fn main() {
  var m = Map[Int, Vec[Int]].new();
  m.insert(1, [1]);
  m.insert(2, [2, 3]);
  for row in m.values() {
    row.push(0);
    io.println(row);
  }
  for row in m.values() { m.insert(row.len() + 2, row); }
  io.println(total(&m));
}

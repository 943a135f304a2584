// flags: --strict --check-heap
// `get` gives an independent value, but a reader of a large one does not pay for a copy.
use xiom.io;
fn main() {
  var grid = [Vec[Int].filled(200000, 1), [2]];
  var table = Map[Int, Vec[Int]].new();
  table.insert(0, Vec[Int].filled(200000, 1));
  var sum = 0;
  for i in 0..200000 {
    let row = grid.get(0).unwrap();
    sum += row[i] + grid.first().unwrap()[i];
    if let Some(found) = table.get(&0) { sum += found[i]; }
    for each in grid.iter() { sum += each[0]; }
  }
  io.println(sum);
  let last = grid.last().unwrap();
  let maybe = table.get(&0);
  var mine = grid.get(1).unwrap();
  mine[0] = 7;
  io.println(grid[1][0]);
  var rows = grid.iter();
  let kept = rows.next();
  grid.clear();
  table.insert(0, [5]);
  io.println(last[0] + maybe.unwrap().len() + kept.unwrap().len());
  var words = [1.to_str() + " is long enough for the heap"];
  let view = words.as_mut_slice();
  if let Some(word) = view.get(0) {
    view[0] = "new";
    io.println(word);
  }
}

// The copy is not read again by name, but through a raw pointer.
use xiom.io;

fn read(number: *Int) -> Int
  requires: true
{
  unsafe { *number }
}

fn after_the_source_goes() {
  var grid = [[1, 2]];
  let row = grid[0];
  let first = row.as_ptr();
  grid.clear();
  io.println(read(first));
}

fn after_the_copy_moves() {
  var (grid, kept) = ([[3, 4]], Vec[Vec[Int]].new());
  let row = grid[0];
  let first = row.as_ptr();
  kept.push(row);
  grid.clear();
  io.println(read(first) + kept[0][1]);
}

fn main() {
  after_the_source_goes();
  after_the_copy_moves();
}

// A copy, or its source, is reached through a raw pointer and not by name.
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

fn overwrite(row: *Vec[Int]) requires: true { unsafe { (*row)[0] = 9; } }

fn after_a_write_through_its_address() {
  let grid = [[5], [6]];
  var row = grid[0];
  let address = unsafe { &mut row as *Vec[Int] as Int };
  unsafe { overwrite(address as *Vec[Int]); }
  row = grid[1];
  unsafe { overwrite(address as *Vec[Int]); }
  io.println(grid);
}

fn through_a_borrow_of_raw_memory() {
  var grid = [[7]];
  unsafe {
    let whole = &*(&grid as *Vec[Vec[Int]]);
    let row = whole[0];
    grid[0][0] = 8;
    io.println(row);
  }
}

fn main() {
  after_the_source_goes();
  after_the_copy_moves();
  after_a_write_through_its_address();
  through_a_borrow_of_raw_memory();
}

// exit: 1
// stderr: division by zero
// A division that is moved out of its loop must not trap on a turn that would never have run it.
use xiom.io;

fn gather(marks: &Vec[Int], top: Int, divisor: Int) -> Int {
  var total = 0;
  for mark in marks {
    if mark > 0 { total += top / divisor + top % divisor + (top as UInt / divisor as UInt) as Int; }
  }
  total
}

fn neighbours(row: &Vec[Int32], at: Int32, width: Int32) -> Int32 {
  var total: Int32 = 0;
  for turn in 0..row.len() {
    for step in -1..=1 {
      if step == 0 { continue; }
      total += row[turn] * row[(at + step as Int32 + width) % width];
    }
  }
  total
}

fn main() {
  for divisor in [0, -1, 7] { io.println(gather(&[0, -3], Int.min_value(), divisor)); }
  for divisor in [-1, 1, 7] { io.println(gather(&[0, 2], Int.min_value() + 20, divisor)); }
  io.println(gather(&[1], Int.min_value(), -1));
  io.println(neighbours(&[], 0, 0));
  for width in [-1, 3] { io.println(neighbours(&[1, 2, 3], 0, width as Int32)); }
  for last in 125 as Int8..=127 { io.print(last); }
  for last in 253 as UInt8..=255 { io.print(last); }
  io.println("");
  io.println(gather(&[0, 1], 5, 0));
}

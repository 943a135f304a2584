// The copy is made before its address is taken, and not when its source changes.
use xiom.io;

var KEPT: Int = 0;

fn keep_address(row: &Vec[Int]) { KEPT = unsafe { row.as_ptr() as Int }; }

fn read_kept() -> Int {
  let address = KEPT;
  unsafe { *(address as *Int) }
}

fn show(rows: &mut Vec[Vec[Int]], wipes: Bool) {
  let row = rows[0];
  keep_address(&row);
  if wipes { rows[0][0] = 0; }
  io.println(read_kept() + row[0]);
}

fn main() {
  for wipes in [false, true] { show(&mut [[21]], wipes); }
}

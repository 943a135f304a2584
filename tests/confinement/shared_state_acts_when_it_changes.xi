// Reading a cell or an atomic leaves a block free to retry, and changing one does not.

use xiom.cell.Cell;
use xiom.error.HardwareFault;
use xiom.io;
use xiom.sync.AtomicInt;

fn attempt(form: Int, cell: &Cell[Int], atomic: &AtomicInt, bad: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    let seen = cell.get() + atomic.load();
    if form == 1 { cell.set(seen + 1); }
    if form == 2 { atomic.fetch_add(1); }
    if form == 3 { atomic.store(atomic.load() + 1); }
    if form == 4 { atomic.compare_exchange(2, 3); }
    Ok(*bad)
  }
}

fn main() {
  let cell = Cell.new(0);
  let atomic = AtomicInt.new(0);
  for form in 0..5 {
    if attempt(form, &cell, &atomic, null) is Err(fault) { io.println(fault.retried); }
  }
  io.println(cell.get().to_str() + " " + atomic.load().to_str());
}

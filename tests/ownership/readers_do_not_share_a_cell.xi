// error: E004
// An `RwLock` lets several threads in at once.
use xiom.cell.Cell;
use xiom.sync;

fn main() {
  let c = sync.RwLock.new(Cell.new(1));
  spawn { c.read().deref().set(1); }
  c.read().deref().set(2);
}

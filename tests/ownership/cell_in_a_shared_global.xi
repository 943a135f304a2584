// error: E004
// A global that a thread reaches must be `Sync`.
use xiom.cell.Cell;
var count = Cell.new(0);
fn main() { spawn { count.set(1); } }

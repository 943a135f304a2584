// error: E003
// A cell cannot hold a view.
use xiom.cell.Cell;
fn main() {
  let n = 1;
  let c = Cell.new(&n);
}

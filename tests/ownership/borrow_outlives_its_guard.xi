// error: E003
// What a guard lends ends with the guard.
use xiom.cell.RefCell;
fn main() -> Int {
  let c = RefCell.new([1]);
  let r = {
    let g = c.borrow();
    &g[0]
  };
  *r
}

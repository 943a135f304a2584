// error: E004
// A constant that is not Sync cannot be reached by a second thread, any more than a global.
use xiom.cell.RefCell;

const SEEN: RefCell[Vec[Int]] = RefCell.new([]);

fn main() {
  spawn { SEEN.borrow_mut().push(1); }
  SEEN.borrow_mut().push(2);
}

// error: E004
// message: `RefCell[Int]` is not `Sync`
use xiom.cell.RefCell;
use xiom.sync.Arc;

fn main() {
  let own = RefCell.new(true);
  spawn { own.replace(false); }
  let shared = Arc.new(RefCell.new(1));
  spawn { shared.replace(2); }
}

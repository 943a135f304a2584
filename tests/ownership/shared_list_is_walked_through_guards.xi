// flags: --strict --check-heap
// A binding keeps its node while a guard on it outlasts the assignment of the cursor.
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;
type Node = { value: Int; next: Option[Rc[RefCell[Node]]]; }
fn main() {
  var cursor: Option[Rc[RefCell[Node]]] = None;
  for value in 1..4 { cursor = Some(Rc.new(RefCell.new(Node{ value: value, next: cursor }))); }
  var sum = 0;
  while let Some(node) = cursor {
    sum += node.borrow().value;
    cursor = node.borrow().next;
  }
  io.println(sum);
}

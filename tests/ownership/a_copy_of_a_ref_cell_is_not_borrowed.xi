// exit: 1
// stderr: already borrowed for writing
use xiom.cell;
use xiom.io;
use xiom.rc;

fn copy_while_read[T](value: T, other: T) {
  let shared = Rc.new(RefCell.new(value));
  let reader = shared.borrow();
  let copy = *shared;
  copy.replace(other);
  io.println((reader.get(), copy.borrow().get()));
}

fn main() {
  copy_while_read(1, 2);
  copy_while_read([1], [2]);
  let rows = Rc.new(RefCell.new([[1], [2]]));
  // The writer may have the value in pieces.
  rows.borrow_mut().retain(|_| [*rows].is_empty());
}

// max-memory-mb: 100
// A second 64 MB would show.
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;

type Node = { data: Vec[UInt8]; next: Option[Shared]; }
type Shared = Rc[RefCell[Node]];

fn shared(size: Int, next: Option[Shared]) -> Shared {
  Rc.new(RefCell.new(Node{ data: [size as UInt8 + 1; size], next }))
}

fn data_of(node: &Shared) -> Vec[UInt8] { node.borrow().data }

fn only_read() {
  let (large, visits) = (shared(64 << 20, None), RefCell.new(0));
  let data = large.borrow().data;
  *visits.borrow_mut() += 1;
  io.println(data[1] + data_of(&large)[2]);
}

fn written_through_another_handle() {
  let first = shared(2, None);
  let second = first.clone();
  let data = data_of(&first);
  second.borrow_mut().data = [9];
  io.println(data.to_str() + data_of(&first));
}

fn freed_with_its_last_handle() {
  let outer = shared(1, Some(shared(3, None)));
  let data = outer.borrow().next.as_ref().unwrap().borrow().data;
  outer.borrow_mut().next = None;
  io.println(data);
}

fn main() {
  only_read();
  written_through_another_handle();
  freed_with_its_last_handle();
}

// Nothing asks for a `clone` that the program does not call.
use xiom.async;
use xiom.cell;
use xiom.collections;
use xiom.io;
use xiom.rc;
use xiom.sync;

type Ticket = { number: Int; }

impl Drop for Ticket {
  fn drop(&mut self) { io.print(" " + self.number.to_str()); }
}

fn ticket(number: Int) -> Ticket { Ticket{ number } }

type Wrapper[T] = { inner: T; }

fn Wrapper[T].clone(&self) -> Wrapper[T] { Wrapper{ inner: self.inner.clone() } }

fn in_cells() {
  let cell = Cell.new(ticket(1));
  cell.set(ticket(8));
  let shared = Rc.new(RefCell.new(ticket(2)));
  shared.replace(ticket(0));
  shared.borrow_mut().number = 7;
  let locks = (Mutex.new(ticket(5)), RwLock.new(ticket(6)));
  let wrapped = [Wrapper{ inner: ticket(4) }];
  Cell.new(ticket(3)).into_inner();
}

fn in_queues() {
  let between_tasks = async.Channel[Ticket].new();
  between_tasks.send(ticket(5));
  let between_threads = sync.Channel[Ticket].new();
  between_threads.send(ticket(4));
  var heap = BinaryHeap[Ticket].new();
  heap.push(ticket(3));
  var ordered = BTreeMap[Int, Ticket].new();
  ordered.insert(0, ticket(2));
  var queue = VecDeque[Ticket].new();
  queue.push_back(ticket(1));
}

fn main() {
  in_cells();
  io.println("");
  in_queues();
  io.println("");
}

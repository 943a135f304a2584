// max-memory-mb: 100
// A second 64 MB would show.
use xiom.cell;
use xiom.io;
use xiom.rc;
use xiom.sync;

fn large() -> Vec[UInt8] { [7; 64 << 20] }

fn read_only() {
  io.println(Rc.new(large()).get().len());
  {
    let shared = Arc.new(large());
    let bytes = shared.get();
    io.println(bytes[5]);
  }
  {
    let lock = Mutex.new(large());
    io.println(lock.lock().get()[5]);
  }
  {
    let lock = RwLock.new(large());
    io.println(lock.read().get().len() + 1);
    io.println(lock.write().get().len() + 2);
  }
  let cell = RefCell.new(large());
  io.println(cell.borrow().get().len() + 3);
  io.println(cell.borrow_mut().get().len() + 4);
}

fn kept_past_a_change() {
  var shared = Rc.new([1]);
  let first = shared.get();
  shared = Rc.new([2]);
  io.println((first, shared.get()));

  let lock = Mutex.new([[1]]);
  let unlocked = lock.lock().get();
  var guard = lock.lock();
  let before_set = guard.get();
  guard.set([[2]]);
  let before_push = guard.get();
  guard[0].push(3);
  let before_release = guard.get();
  drop(guard);
  lock.replace([]);
  io.println((unlocked, before_set, before_push, before_release));

  let cell = RefCell.new([1]);
  let reader = cell.borrow();
  let seen = reader.get();
  reader.release();
  cell.replace([2]);
  io.println(seen);
}

fn main() {
  read_only();
  kept_past_a_change();
}

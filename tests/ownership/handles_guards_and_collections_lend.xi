// max-memory-mb: 100
// A second 64 MB would show.
use xiom.cell;
use xiom.collections;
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

fn in_collections() {
  var ring = VecDeque[Vec[UInt8]].new();
  ring.push_back(large());
  io.println(ring.front().unwrap()[1] + ring.back().unwrap()[2] + ring.get(0).unwrap()[3]);
  for bytes in ring.iter() { io.println(bytes[4]); }
  var heap = BinaryHeap[Vec[UInt8]].new();
  heap.push(ring.pop_back().unwrap());
  if let Some(bytes) = heap.peek() { io.println(bytes[5]); }
  var map = BTreeMap[Int, Vec[UInt8]].new();
  map.insert(1, heap.pop().unwrap());
  if let Some(bytes) = map.get(&1) { io.println(bytes[6]); }
  for (key, bytes) in map.iter() { io.println(bytes[key]); }

  map.insert(1, [1]);
  ring.push_back([2]);
  let (value, front) = (map.get(&1), ring.front());
  let (pair, item) = (map.iter().next(), ring.iter().next());
  map.clear();
  ring.clear();
  io.println((value, front, pair, item));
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
  in_collections();
  kept_past_a_change();
}

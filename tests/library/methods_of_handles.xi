// flags: --check-heap
// One example of each small method of cells, counted handles, locks and test results.
use xiom.cell.Cell;
use xiom.cell.RefCell;
use xiom.io;
use xiom.mem;
use xiom.mem.ManuallyDrop;
use xiom.rc.Rc;
use xiom.rc.Weak;
use xiom.sync.Arc;
use xiom.sync.Channel;
use xiom.sync.Condvar;
use xiom.sync.Mutex;
use xiom.sync.RwLock;
use xiom.test;
use xiom.thread;

type Noisy = { name: Str; }

impl Drop for Noisy {
  fn drop(&mut self) { io.println("dropped " + self.name); }
}

fn cells() {
  let cell = Cell.new([1]);
  assert(cell.clone() == cell && cell.into_inner() == [1]);
  let checked_cell = RefCell.new("a");
  var writer = checked_cell.borrow_mut();
  writer.set("b");
  writer.release();
  assert(checked_cell.borrow().get() == "b" && checked_cell.clone() == checked_cell);
  assert(checked_cell.into_inner() == "b");
}

fn counted() {
  let empty = Rc[Str].default();
  let full = Rc.new("a");
  assert(empty < full && full == Rc.new("a") && full.hash() == "a".hash() && *full.as_ref() == full.unwrap_or_clone());
  assert(full.as_ptr() == full.clone().as_ptr() && full.downgrade().weak_count() == 1);
  assert(Weak[Str].default().upgrade().is_none());
  let shared = Arc.new("a");
  let again = shared.clone();
  assert(Arc[Str].default() < shared && shared == again && shared.ptr_eq(&again) && shared.strong_count() == 2);
  assert(shared.hash() == "a".hash() && *shared.as_ref() == again.get());
}

fn locks() {
  let lock = Mutex.new(1);
  var guard = Condvar.new().wait_timeout_ms(lock.lock(), 1);
  *guard.get_mut() += 1;
  guard.drop();
  assert(lock.into_inner() == 2);
  let readable = RwLock.new(1);
  *readable.try_write().unwrap().get_mut() = 5;
  let reader = readable.try_read().unwrap();
  assert(reader.get() == 5 && readable.try_read().is_some() && readable.try_write().is_none());
}

fn threads() {
  let queue = Channel[Int].unbounded();
  let worker = thread.spawn(fn() -> Int { queue.clone().sum() });
  thread.thread_parallel_for(1, 4, fn(n: Int) { queue.send(n); });
  assert(!worker.is_finished() && worker.thread().id() != thread.current_thread_id());
  queue.close();
  assert(worker.join() == Ok(6) && queue.is_closed() && queue.is_empty());
  worker.detach();
}

fn places() {
  var left = "l";
  var right = "r";
  mem.swap(&mut left, &mut right);
  assert(left + right == "rl" && mem.zeroed[Int]() == mem.uninitialized[Int]());
  assert(mem.size_of[Int16]() == mem.size_of_val(&(1 as Int16)) && mem.align_of[Int32]() == mem.min_align_of_val(&1.0f32));
  mem.drop(Noisy{ name: "early" });
  let never = ManuallyDrop.new(Noisy{ name: "never" });
  var by_hand = ManuallyDrop.new(Noisy{ name: "by hand" });
  by_hand.drop();
  ManuallyDrop.new(Noisy{ name: "taken" }).into_inner();
}

fn checks() {
  let good: Result[Int, Str] = Ok(1);
  io.println(test.test_summary([
    test.assert_ne(1, 2, ""), test.assert_lt(1, 2, ""), test.assert_gt(1, 2, ""), test.assert_ok(good, ""),
    test.assert_err(good, ""), test.assert_none(Some(1), ""), test.assert_contract(1, |n| *n > 0, ""), test.bench("", fn() {}),
  ]));
  io.println(test.run(|| test.assert_false(true, "")));
}

fn main() {
  cells();
  counted();
  locks();
  threads();
  places();
  checks();
}

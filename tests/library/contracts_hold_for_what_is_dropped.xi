// In the `heap` build, the clauses count the blocks that are freed. They must hold too where the
// compiler lends an argument, puts off its copy, or allocates from an arena.
use xiom.alloc;
use xiom.error.HardwareFault;
use xiom.ffi;
use xiom.io;
use xiom.mem;
use xiom.os;
use xiom.os.watch.FileWatcher;
use xiom.rc.Rc;
use xiom.thread;

type Noisy = { name: Str; }

impl Drop for Noisy {
  fn drop(&mut self) { io.println("drop " + self.name); }
}

/// What is forgotten stays within reach of this, and so is no leak.
var FORGOTTEN: *Int;

fn discard[T](value: T, is_wanted: Bool) { if !is_wanted { mem.drop(value); } }

fn discard_copy[T](value: &T) { mem.drop(*value); }

fn in_every_way[T](value: T) {
  discard_copy(&value);
  discard(value.clone(), true);
  var changed = value.clone();
  discard(changed, false);
  changed = value.clone();
  unsafe {
    discard_copy(&value);
    mem.drop(value.clone());
    mem.drop(changed);
  }
  mem.drop(value);
}

fn numbers_from_an_arena() -> Vec[Int] {
  let length = 3;
  unsafe { Vec[Int].filled(length, 1) }
}

fn dropped() {
  in_every_way([1, 2]);
  in_every_way(Vec[Int].new());
  in_every_way(Vec[Int].filled(100000, 0));
  in_every_way([(), ()]);
  in_every_way(Box.new("boxed"));
  in_every_way(Box.new(()));
  in_every_way(Rc.new(1));
  in_every_way("text".repeat(2));
  var (map, ring) = (Map[Int, Str].new(), VecDeque[Int].new());
  in_every_way(map.clone());
  map.insert(1, "one");
  ring.push_front(1);
  in_every_way(map);
  in_every_way(ring);
  mem.drop(thread.spawn(numbers_from_an_arena).join().unwrap());
  var numbers = [1];
  mem.drop(&mut numbers);
  mem.drop([Noisy{ name: "first" }]);
  io.println("after it");
}

fn forgotten() {
  let numbers = [1, 2];
  FORGOTTEN = numbers.as_ptr();
  mem.forget(numbers);
  mem.forget(Vec[Noisy].new());
  mem.forget(Noisy{ name: "never" });
}

fn handles() {
  let first = ffi.safe_ptr_alloc(8).unwrap();
  let (second, third) = (first.clone(), first.clone());
  ffi.safe_ptr_free(first);
  unsafe {
    ffi.safe_ptr_free(second);
    ffi.safe_ptr_free(ffi.safe_ptr_alloc(8).unwrap());
  }
  assert(ffi.safe_ptr_read_i32(&third, 4) == Ok(0));
  ffi.safe_ptr_free(third);
  ffi.safe_ptr_free(ffi.SafePtr.default());
}

fn close_copy(watcher: &FileWatcher) { (*watcher).close(); }

fn watchers() {
  os.watch_dir(".", false).unwrap().close();
  io.write_file("watched", "text").unwrap();
  var watcher = os.watch_file("watched").unwrap();
  close_copy(&watcher);
  watcher.close();
  unsafe { watcher.close(); }
  assert(watcher.poll().unwrap().is_empty());
  watcher.close();
}

/// A clause is no act, which would keep the block from its second attempt.
fn fault_after_drops(outer: &Vec[Int], nowhere: *Int) -> Result[Int, HardwareFault] {
  alloc.global_alloc();
  unsafe {
    mem.drop([1, 2]);
    mem.drop(*outer);
    alloc.global_alloc();
    Ok(*nowhere)
  }
}

fn main() {
  dropped();
  forgotten();
  handles();
  watchers();
  io.println(fault_after_drops(&[1], null).unwrap_err().retried);
}

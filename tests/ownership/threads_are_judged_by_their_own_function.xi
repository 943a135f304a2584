// flags: --strict --check-heap
// Other functions of the same type may change globals and hold an `Rc`.
use xiom.io;
use xiom.rc.Rc;
use xiom.thread;
var hits = 0;
fn bump() -> Int {
  hits += 1;
  hits
}
fn work() -> Int { 5 }
fn main() {
  let rc = Rc.new(1);
  let local = [bump, || rc.get()];
  let job = || 6;
  io.println(
    local[0]() + local[1]() + thread.spawn(work).join().unwrap()
      + thread.spawn(job).join().unwrap(),
  );
}

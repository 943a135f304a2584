// exit: 1
// stderr: cannot go to another thread
// Of two function values of one type, the harmless one may cross and the other panics.
use xiom.io;
use xiom.rc.Rc;
use xiom.thread;
var hits = 0;
fn bump() -> Int {
  hits += 1;
  hits
}
fn start(work: fn() -> Int) -> Int { thread.spawn(work).join().unwrap() }
fn main() {
  let rc = Rc.new(1);
  let n = 5;
  let all: Vec[fn() -> Int] = [|| n, || rc.get(), bump];
  io.println(start(all[0]) + all[1]() + all[2]());
  io.println(start(all[1]));
}

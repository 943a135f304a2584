// exit: 1
// stderr: cannot go to another thread
// The same holds for a function value that a thread's own closure captures.
use xiom.io;
use xiom.rc.Rc;
use xiom.thread;
fn start(work: fn() -> Int) -> Int { thread.spawn(|| work() + 1).join().unwrap() }
fn main() {
  let rc = Rc.new(1);
  let all: Vec[fn() -> Int] = [|| 5, || rc.get()];
  io.println(start(all[0]));
  io.println(start(all[1]));
}

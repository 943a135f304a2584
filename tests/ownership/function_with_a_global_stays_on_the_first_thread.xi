// exit: 1
// stderr: thread: its captures or globals are not safe to share
// The compiler cannot see which function the channel carries.
use xiom.io;
use xiom.sync;
use xiom.thread;

var COUNT = 0;

fn fit() { io.println("fit"); }

fn bump() { COUNT += 1; }

fn main() {
  let jobs = sync.Channel[fn()].new();
  jobs.send(fit);
  jobs.send(bump);
  jobs.close();
  thread.spawn(fn() { for job in jobs { job(); } }).join();
}

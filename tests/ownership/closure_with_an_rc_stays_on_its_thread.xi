// exit: 1
// stderr: thread: its captures or globals are not safe to share
// The compiler cannot see which closure the channel carries.
use xiom.io;
use xiom.rc.Rc;
use xiom.sync;
use xiom.thread;

fn main() {
  let jobs = sync.Channel[fn()].new();
  let shared = Rc.new(1);
  jobs.send(fn() { io.println("fit"); });
  jobs.send(fn() { io.println(*shared); });
  jobs.close();
  thread.spawn(fn() { for job in jobs { job(); } }).join();
}

// Only the closures that are sent must be `Send`.
use xiom.io;
use xiom.rc.Rc;
use xiom.sync;

fn main() {
  let c = sync.Channel[fn()].new();
  let r = Rc.new(1);
  let local: fn() = fn() { io.println(*r); };
  local();
  spawn { for j in c { j(); } }
  c.send(fn() { io.println("job"); });
  c.close();
}

// error: E004
// A channel is `Send` only if its items are.
use xiom.rc.Rc;
use xiom.sync;
fn main() {
  let c = sync.Channel[Rc[Int]].new();
  spawn { c.recv(); }
}

// error: E003
// A channel is a container.
use xiom.sync;
fn main() {
  let c = sync.Channel[&Int].new();
  let n = 1;
  c.send(&n);
}

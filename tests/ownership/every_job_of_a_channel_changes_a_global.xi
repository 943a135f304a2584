// error: E004
// So whichever one crosses would race.
use xiom.sync;

var G = 0;

fn main() {
  let c = sync.Channel[fn()].new();
  spawn { for j in c { j(); } }
  c.send(fn() { G += 1; });
  G += 1;
  c.close();
}

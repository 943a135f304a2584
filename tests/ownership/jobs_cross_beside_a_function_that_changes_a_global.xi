// Only the functions that are sent are judged.
use xiom.io;
use xiom.sync;

var G = 0;

fn test_a() { G += 1; }

fn run(t: fn()) { t(); }

fn main() {
  run(test_a);
  let c = sync.Channel[fn()].new();
  spawn { for j in c { j(); } }
  c.send(fn() { io.println("job"); });
  c.close();
}

// Another function of its type changes a global.
use xiom.io;
use xiom.thread;

var G = 0;

fn test_a() { G += 1; }

fn run(t: fn()) { t(); }

fn bg(t: fn()) { thread.spawn(fn() { t(); }).join(); }

fn main() {
  run(test_a);
  bg(fn() { io.println("job"); });
}

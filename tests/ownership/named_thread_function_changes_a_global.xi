// error: E004
// A thread's function is followed through its calls.
use xiom.thread;
var hits = 0;
fn bump() { hits += 1; }
fn work() -> Int {
  bump();
  0
}
fn main() { thread.spawn(work).join(); }

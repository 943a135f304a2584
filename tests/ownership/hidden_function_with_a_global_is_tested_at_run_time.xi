// exit: 1
// stderr: cannot go to another thread
// A function that changes a global cannot cross as a value either.
use xiom.io;
use xiom.thread;
var hits = 0;
fn bump() -> Int {
  hits += 1;
  hits
}
fn five() -> Int { 5 }
fn main() { for work in [five, bump] { io.println(thread.spawn(work).join().unwrap()); } }

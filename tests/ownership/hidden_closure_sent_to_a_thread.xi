// error: E004
// A function value of unknown origin is judged by every closure of its type.
use xiom.rc.Rc;
fn start(f: fn() -> Int) { spawn { f(); } }
fn main() {
  let rc = Rc.new(1);
  start(|| rc.get());
}

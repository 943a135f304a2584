// exit: 1
// stderr: C called XIOM on two threads at once
// linux-only
// One thread after another may use the global, but not while the first is still in its call.
use xiom.io;

extern "C" {
  fn on_another_thread() -> Int;
  fn from_c(again: Int) -> Int;
}

var CALLS = 0;

extern "C" fn count(again: Int) -> Int {
  CALLS += 1;
  if again != 0 { unsafe { on_another_thread(); } }
  CALLS
}

fn main() {
  io.println(unsafe { from_c(0) });
  io.println(unsafe { on_another_thread() });
  io.println(unsafe { from_c(1) });
}

// flags: --check-heap
// exit: 1
// stderr: check: 1 blocks leaked
// Only what was alive at the fault is excused.
use xiom.mem;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn divide(by: Int) -> Int
  requires: true
{
  unsafe { 1 / by }
}

fn main() {
  divide(0);
  mem.forget(text(1));
}

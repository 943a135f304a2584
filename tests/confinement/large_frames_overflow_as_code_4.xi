// A frame far larger than the guard is probed before it is used, and that is a stack overflow too.

use xiom.error.HardwareFault;
use xiom.io;

fn dive(n: Int) -> Int {
  var room: [100000]Int;
  room[n % 1000] = n;
  if n < 0 { 0 } else { dive(n + 1) + room[n * 7 % 1000] }
}

fn guarded(start: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe { Ok(dive(start)) }
}

fn main() {
  for start in 0..2 {
    if guarded(start) is Err(fault) { io.println(fault.signal); }
  }
}

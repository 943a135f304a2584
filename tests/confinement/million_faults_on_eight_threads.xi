// max-memory-mb: 64
// Each faulting block has allocated, and none of that adds up.

use xiom.error.HardwareFault;
use xiom.io;
use xiom.thread;

#[unsafe_no_retry]
fn attempt(bad: *Int, n: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    let scratch = Vec[Int].filled(64, n);
    let label = "attempt number " + n.to_str();
    Ok(scratch[*bad] + label.len())
  }
}

fn count_faults() -> Int {
  var caught = 0;
  for n in 0..125_000 {
    if attempt(null, n).is_err() { caught += 1; }
  }
  caught
}

fn main() {
  var workers = Vec.new();
  for _ in 0..8 { workers.push(thread.spawn(count_faults)); }
  var total = 0;
  while let Some(worker) = workers.pop() { total += worker.join().unwrap(); }
  io.println(total);
}

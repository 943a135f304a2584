// max-memory-mb: 64
// Each block allocates a value and raw memory, and then faults twice.
use xiom.error.HardwareFault;
use xiom.ffi;
use xiom.io;
use xiom.thread;

fn attempt(bad: *Int, n: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    let words = ["number " + n.to_str(), "x".repeat(700)];
    let raw = ffi.alloc(300);
    raw[0] = 1;
    Ok(words[*bad].len())
  }
}

fn count_faults() -> Int { (0..62500).filter(|n| attempt(null, *n) is Err(fault) && fault.retried).count() }

fn main() {
  let workers = (0..8).map(|n| thread.spawn(count_faults)).collect();
  io.println(workers.iter().map(|worker| worker.join().unwrap()).sum());
}

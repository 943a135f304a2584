use xiom.error.HardwareFault;
use xiom.io;
use xiom.thread;

fn quotient(divisor: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe { Ok(thread.with_stack(1 << 20, || 10 / divisor)) }
}

fn main() {
  io.println(quotient(5).unwrap());
  io.println(quotient(0).unwrap_err().signal);
}

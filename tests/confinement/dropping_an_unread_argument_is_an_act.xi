// The callee never names its parameter, and yet runs its `drop`. So the block has no second attempt.
use xiom.error.HardwareFault;
use xiom.io;

type Noisy = { name: Str; }

impl Drop for Noisy {
  fn drop(&mut self) { io.println("drop " + self.name); }
}

fn discard(noisy: Noisy) {}

fn fault_after_a_drop(nowhere: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    discard(Noisy{ name: "once" });
    Ok(*nowhere)
  }
}

fn main() { assert(!fault_after_a_drop(null).unwrap_err().retried); }

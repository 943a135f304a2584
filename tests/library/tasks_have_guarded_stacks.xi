// max-memory-mb: 128
// A task survives an overflow in a block, and thousands of tasks can wait at once.
use xiom.async;
use xiom.async.AsyncExecutor;
use xiom.io;

var finished: Int = 0;

fn dive(n: Int) -> Int { if n == 0 { 1 } else { (dive(n - 1) * 31) ^ n } }

fn guarded() -> Result[Int, HardwareFault] {
  let n = unsafe { dive(1 << 40) };
  Ok(n)
}

fn main() {
  async.block_on(fn() { for _ in 0..3 { io.println(guarded().unwrap_err().code()); } });
  let executor = AsyncExecutor.new();
  for n in 0..5000 {
    executor.spawn(fn() {
      let third = n as Float64 / 3.0;
      async.yield_now();
      assert(third == n as Float64 / 3.0 && finished == n);
      finished += 1;
    });
  }
  assert(executor.step() && executor.has_pending() && finished == 0);
  executor.run();
  io.println(finished);
}

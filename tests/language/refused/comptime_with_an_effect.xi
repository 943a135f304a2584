// error: T001
// message: cannot be evaluated at compile time
use xiom.io;

fn noisy() -> Int {
  io.println("hello");
  1
}

fn main() -> Int { comptime noisy() }

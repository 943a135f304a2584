// A named function, a closure with no captures and a function from C all go to C and come back.

use xiom.io;

extern "C" {
  fn c_step() -> fn(Int) -> Int;
  fn apply(step: fn(Int) -> Int, n: Int) -> Int;
  fn apply_each(n: Int, count: Int32, ...) -> Int;
}

fn double(n: Int) -> Int { n * 2 }

type Finisher = { start: Int; }

impl Drop for Finisher {
  fn drop(&mut self) { io.println(unsafe { apply(|n| n + 1000, self.start) }); }
}

const STEPS: [1]fn(Int) -> Int = [double];

fn main() {
  let finisher = Finisher{ start: 1 };
  unsafe {
    let negate = c_step();
    io.println(negate(1));
    io.println(apply(negate, 2));
    io.println(apply(STEPS[0], 3));
    io.println(apply_each(4, 2, double, negate));
    io.println(((double as *UInt8) as fn(Int) -> Int)(5));
  }
}

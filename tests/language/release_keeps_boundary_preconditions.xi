// flags: --release
// exit: 1
// stderr: contract violated: requires n > 0
// stderr: in at_the_boundary
// `--release` leaves contracts out, but for the `requires` of a function with a block.
use xiom.io;

fn ordinary(n: Int) -> Int
  requires: n > 0
  ensures: result > 0
{
  n
}

fn at_the_boundary(n: Int) -> Int
  requires: n > 0
{
  unsafe { n }
}

fn main() {
  io.println(ordinary(-1));
  io.println(at_the_boundary(-1));
}

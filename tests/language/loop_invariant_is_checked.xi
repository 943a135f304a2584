// exit: 1
// stderr: contract violated: invariant total < 3
// A loop's invariant is checked before each test of its condition, the last one too.
use xiom.io;

fn main() {
  var total = 0;
  while total < 3 invariant: total < 3 {
    io.println(total);
    total += 1;
  }
}

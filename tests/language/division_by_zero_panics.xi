// exit: 1
// stderr: division_by_zero_panics.xi:8:14
// Outside a confined block, a zero divisor panics at the division.
use xiom.io;

fn main() {
  let zero = io.args().len() - 1;
  io.println(7 % zero);
}

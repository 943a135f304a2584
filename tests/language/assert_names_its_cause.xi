// exit: 1
// stderr: assertion failed: too few: 1 at
// stderr: assert_names_its_cause.xi:15:3
// An assertion's message is evaluated only if it fails.
use xiom.io;

fn noisy() -> Str {
  io.println("evaluated");
  "unused"
}

fn main() {
  let count = io.args().len();
  assert(count == 1, noisy());
  assert(count > 1, "too few: " + count.to_str());
}

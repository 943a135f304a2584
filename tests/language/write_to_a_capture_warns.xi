// warning: W006
// A closure that is an argument changes only its own copy, which gets a warning.
use xiom.io;

fn repeat(times: Int, action: impl fn()) {
  for _ in 0..times { action(); }
}

fn main() {
  var count = 0;
  repeat(2, || {
    count += 1;
    io.println(count);
  });
  io.println(count);
}

// error: E002
// The `if` gives a copy with no name.
use xiom.io;

fn main() {
  var a = [1];
  var b = [2];
  let c = a.len() > 0;
  (if c { a } else { b }).push(3);
  io.println(a);
}

// exit: 7
// Any integer that `main` returns is the exit status, after its defers.
use xiom.io;

fn main() -> UInt8 {
  defer io.println("last");
  7
}

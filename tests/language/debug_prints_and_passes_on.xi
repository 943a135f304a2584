// stderr: debug_prints_and_passes_on.xi:9:14] Point{ x: 1 } = Point{ x: 1 }
// stderr: not yet implemented: later
// exit: 1
// `dbg!` prints its argument and has its value; `todo!` panics.
use xiom.io;

type Point = { x: Int; }
fn main() {
  io.println(dbg!(Point{ x: 1 }).x);
  todo!("later");
}

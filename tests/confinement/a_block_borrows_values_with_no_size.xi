// A block is not given the variables that have no size, but may still take their addresses.
// exit: 1
// stderr: index out of bounds
use xiom.io;

type Nothing = {}

fn count(nothing: &Nothing, rows: &[0][16]UInt8) -> Int { rows.len() }

fn main() {
  var rows: [0][16]UInt8;
  let nothing = Nothing{};
  io.println(count(&nothing, &rows));
  let rest = [count(&nothing, &rows), 2, 3].iter().sum();
  let late: [0][16]UInt8 = [];
  unsafe {
    io.println(count(&nothing, &rows));
    let pair = (&late[0], rest);
  }
}

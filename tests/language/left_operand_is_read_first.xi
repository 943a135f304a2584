// flags: --strict
// The left operand of a comparison keeps the value that it had before the right one ran.
use xiom.io;

fn replace(rows: &mut Vec[Vec[Int]]) -> Vec[Int] {
  *rows = [[7]];
  [1]
}

fn main() {
  var rows = [[1]];
  io.println(rows[0] == replace(&mut rows));
  io.println(rows[0] > replace(&mut rows));
}

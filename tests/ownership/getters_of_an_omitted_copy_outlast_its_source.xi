// Neither copy can be left out for good, since the source changes while the second is in use.
use xiom.io;

fn whole(rows: &Vec[Vec[Int]]) -> Vec[Vec[Int]] { *rows }

fn show(rows: &Vec[Vec[Int]]) { io.println(rows[0][0]); }

fn main() {
  var tables = [[[1]]];
  let first = tables[0];
  let second = whole(&first);
  tables = [[[2]]];
  show(&second);
  show(&tables[0]);
}

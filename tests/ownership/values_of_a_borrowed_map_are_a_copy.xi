// The loop is over a copy, so its body may change the map by its own name.
use xiom.io;

fn main() {
  var groups = Map[Int, Vec[Int]].new();
  groups.insert(1, [7]);
  let view = &groups;
  for group in view.values() { groups.insert(2, [group[0]]); }
  io.println(groups.len());
}

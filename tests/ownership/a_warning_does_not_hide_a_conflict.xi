// error: E002
// message: is used while it is borrowed mutably
fn main() {
  var groups = Map[Int, Vec[Int]].new();
  let group = groups.get_or_insert(1, [1]);
  mem.replace(&mut groups, groups);
  group.push(2);
}

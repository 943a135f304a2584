// error: E002
// message: a change would be lost
fn main() {
  var groups = Map[Int, Vec[Int]].new();
  let spare = [2];
  groups.get(1).unwrap_or([]).push(3);
  groups.get(1).unwrap_or(spare).push(3);
  groups.get_or(1, Vec.new()).push(3);
}

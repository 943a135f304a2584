// error: E002
// message: `rows` is changed
// message: `twice` is changed
use xiom.array;

fn main() {
  var rows: [1]Vec[Int] = [[1]];
  let each = array.each_ref(&rows);
  rows[0] = [];
  assert(each[0][0] == 1);

  var twice: [1]Vec[Int] = [[1]];
  let first = array.each_mut(&mut twice);
  let second = array.each_mut(&mut twice);
  first[0].clear();
}

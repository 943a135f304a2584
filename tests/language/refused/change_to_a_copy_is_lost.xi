// error: E002
// message: a change would be lost
fn grow(n: &mut Int) { *n += 1; }

fn main() {
  var rows = [[1]];
  rows.first().unwrap().push(2);
  var small: Int32 = 1;
  grow(small);
}

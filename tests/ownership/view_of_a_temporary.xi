// error: E003
// A temporary ends with its statement.
fn make() -> Vec[Int] { [1] }
fn main() -> Int {
  let n = 1;
  var r = &n;
  r = &make()[0];
  *r
}

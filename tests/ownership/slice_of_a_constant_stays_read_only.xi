// error: E002
// Passing through a container gives it no rights.
use xiom.io;

const C: [12]Int = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

fn main() {
  var v: Vec[Slice[Int]] = [];
  v.push(C.as_slice());
  var s = v[0];
  s[0] = 7;
  io.println(C[0]);
}

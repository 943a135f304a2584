// error: E002
// Its rights go with it.
use xiom.io;
use xiom.mem;

fn main() {
  let a = [1];
  var b = [2];
  var s = a.as_slice();
  var t = b.as_mut_slice();
  mem.swap(&mut s, &mut t);
  t[0] = 6;
  io.println(a[0]);
}

// Neither is in two places at once.
use xiom.io;
use xiom.mem;

fn main() {
  var a = [1];
  var b = [2];
  var s = a.as_mut_slice();
  var t = b.as_mut_slice();
  mem.swap(&mut s, &mut t);
  s[0] = 5;
  t[0] = 6;
  io.println(a[0] * 10 + b[0]);
}

// error: E003
// `mem.swap` cannot carry a view out of its scope.
use xiom.mem;
fn main() -> Int {
  let a = 1;
  var r = &a;
  {
    let b = 2;
    var s = &b;
    mem.swap(&mut r, &mut s);
  }
  *r
}

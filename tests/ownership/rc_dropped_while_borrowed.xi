// error: E002
// What an `Rc` lends is borrowed from that handle.
use xiom.rc.Rc;
fn main() -> Int {
  var a = Rc.new([1]);
  let r = &a[0];
  a = Rc.new([2]);
  *r
}

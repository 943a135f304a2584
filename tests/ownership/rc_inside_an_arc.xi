// error: E004
// `Send` is structural.
use xiom.rc.Rc;
use xiom.sync.Arc;
fn main() {
  let a = Arc.new([Rc.new(1)]);
  spawn { a.len(); }
}

// A closure's `Rc` is a copy, even at the variable's last use.
use xiom.rc.Rc;
fn main() {
  let a = Rc.new(1);
  let w = a.downgrade();
  {
    let f = || *a;
    f();
  }
  io.println(w.upgrade().is_some());
}

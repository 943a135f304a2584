// error: E003
// message: `inner` ends while it is still borrowed
use xiom.thread;

fn main() {
  let outer = [0];
  var view = &outer;
  {
    let inner = [1];
    let borrow = &inner;
    view = thread.with_stack(1 << 20, || borrow);
  }
  assert(view[0] == 1);
}

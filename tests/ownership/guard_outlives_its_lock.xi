// error: E003
// A guard borrows its lock until it is dropped.
use xiom.sync.Mutex;
fn main() {
  var guard = Mutex.new(1).lock();
  {
    let m = Mutex.new(2);
    guard = m.lock();
  }
}

// error: E003
// A function value that holds a view cannot be stored through a guard.
use xiom.sync.Mutex;
fn zero() -> Int { 0 }
fn main() {
  let m = Mutex.new(zero);
  {
    let v = [1];
    let r = &v[0];
    var g = m.lock();
    *g = || *r;
  }
}

// error: E003
// A `defer` runs after the inner scopes have ended.
use xiom.io;
fn main() {
  let z = 0;
  var r = &z;
  defer io.println(*r);
  {
    let v = [1];
    r = &v[0];
  }
}

// flags: --strict --check-heap
// A function value lives until its call returns, even if its holder is assigned.
use xiom.io;
var action: fn() -> Int = || 0;
fn main() {
  let v = [7];
  action = fn() -> Int {
    action = || 1;
    v[0] + 1
  };
  io.println(action());
  io.println(action());
}

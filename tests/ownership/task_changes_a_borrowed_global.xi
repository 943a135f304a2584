// error: E002
// Another task may run wherever this one waits.
use xiom.async;
var log: Vec[Int] = [1];
fn main() -> Int {
  async.spawn(fn() { log.clear(); });
  let r = &log[0];
  async.run();
  *r
}

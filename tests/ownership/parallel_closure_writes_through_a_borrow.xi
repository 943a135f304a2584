// error: E003
// Workers cannot share a `&mut`.
use xiom.thread;
fn main() {
  var v = [1];
  let p = &mut v;
  thread.parallel_map(&0, 4, fn(s: &Int, i: Int) -> Int {
    p.push(i);
    0
  });
}

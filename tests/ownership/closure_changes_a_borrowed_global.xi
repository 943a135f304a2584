// error: E002
// A closure that is called may change a global.
var log: Vec[Int] = [1];
fn apply(f: fn()) { f(); }
fn main() -> Int {
  let r = &log[0];
  apply(fn() { log.push(2); });
  *r
}

// error: E002
// A `drop` is a call too.
var log: Vec[Int] = [1];
type T = { n: Int; }
impl Drop for T { fn drop(&mut self) { log.push(self.n); } }
fn main() -> Int {
  let r = &log[0];
  { let t = T{ n: 1 }; }
  *r
}

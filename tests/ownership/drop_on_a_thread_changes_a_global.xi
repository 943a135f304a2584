// error: E004
// What a thread drops, it runs.
var closed = 0;
type H = { n: Int; }
impl Drop for H { fn drop(&mut self) { closed += 1; } }
fn main() {
  let h = H{ n: 1 };
  spawn { h.n; }
}

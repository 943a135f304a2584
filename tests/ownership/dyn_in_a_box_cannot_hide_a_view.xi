// error: E003
// A boxed `dyn` is on the heap like any other box.
interface Read { fn read(&self) -> Int; }
type H = { r: &Int; }
fn H.read(&self) -> Int { *self.r }
fn make() -> Box[dyn Read] {
  let n = 1;
  Box.new(H{ r: &n })
}
fn main() -> Int { make().read() }

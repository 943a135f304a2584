// error: E003
// A boxed `dyn` is on the heap like any other box.
interface Get { fn get(&self) -> Int; }
type H = { r: &Int; }
fn H.get(&self) -> Int { *self.r }
fn make() -> Box[dyn Get] {
  let n = 1;
  Box.new(H{ r: &n })
}
fn main() -> Int { make().get() }

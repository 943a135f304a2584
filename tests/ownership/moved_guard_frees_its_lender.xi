// flags: --strict --check-heap
// A resource that was moved away borrows nothing at the end of its scope.
use xiom.io;
use xiom.mem;
type Pen = { out: &mut Vec[Int]; }
impl Drop for Pen { fn drop(&mut self) { self.out.push(1); } }
fn main() {
  var v = [0];
  let pen = Pen{ out: &mut v };
  mem.drop(pen);
  v.push(2);
  io.println(v.len());
}

// error: T005
// A pointer into the arena cannot be left in an outer variable.
use xiom.ffi;
fn main() {
  var kept: *UInt8 = null;
  unsafe {
    let p = ffi.alloc(8);
    kept = p + 1;
  }
}

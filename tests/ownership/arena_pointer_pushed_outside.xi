// error: T005
// Nor in an outer container, inside a struct.
use xiom.ffi;
type H = { p: *UInt8; }
fn main() {
  var all = Vec[H].new();
  unsafe { all.push(H{ p: ffi.alloc(8) }); }
}

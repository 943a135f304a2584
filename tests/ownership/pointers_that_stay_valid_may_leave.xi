// flags: --strict --check-heap
// A block may use its own pointers freely, and pass on those from outside.
use xiom.ffi;
use xiom.io;
extern "C" { fn malloc(size: UInt) -> *UInt8; fn free(p: *UInt8); }
fn main() {
  var n = 4;
  var outer: *Int = null;
  unsafe {
    var all = Vec[*UInt8].new();
    all.push(ffi.alloc(8));
    all.push(malloc(8));
    free(all[1]);
    outer = &mut n as *Int;
  }
  let v = [5];
  var first: *Int = null;
  unsafe { first = v.as_ptr(); }
  io.println(unsafe { *outer + *first });
}

// error: T006
// A pointer from C is followed into the functions that keep it.
extern "C" { fn malloc(size: UInt) -> *UInt8; }
var kept: *UInt8 = null;
fn keep(p: *UInt8) { kept = p; }
fn main() {
  let n = 8;
  unsafe {
    let p = malloc(8);
    keep(p);
  }
}

// error: T006
// And through casts and fields.
extern "C" { fn malloc(size: UInt) -> *UInt8; }
type H = { p: *Int; }
fn fill(h: &mut H) {
  let n = 8;
  unsafe {
    let inner = H{ p: malloc(8) as *Int };
    h.p = inner.p;
  }
}
fn main() {
  var h = H{ p: null };
  fill(&mut h);
}

// error: E002
// Nor does making a value a `dyn`.
interface Clear { fn clear(&mut self); }
type W = { bytes: Slice[UInt8]; }
fn W.clear(&mut self) { self.bytes[0] = 0; }
fn main() {
  let text = "abc";
  var w = W{ bytes: text.as_bytes() };
  let d: &mut dyn Clear = &mut w;
  d.clear();
}

// error: E002
// A callee's writes are followed back to where the slice was made.
fn zero(s: Slice[UInt8]) { s[0] = 0; }
fn relay(s: Slice[UInt8]) { zero(s); }
fn bytes(text: &Str) -> Slice[UInt8] { text.as_bytes() }
fn main() {
  let text = "abc";
  relay(bytes(&text));
}

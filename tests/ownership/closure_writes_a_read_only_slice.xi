// error: E002
// Making a closure a function value does not hide what it writes through.
fn run(f: fn()) { f(); }
fn main() {
  let text = "abc";
  var bytes = text.as_bytes();
  let f: fn() = fn() { bytes[0] = 0; };
  run(f);
}

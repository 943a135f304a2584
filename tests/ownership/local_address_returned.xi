// error: T005
// The address of a local cannot be returned.
fn f() -> *Int {
  let n = 1;
  unsafe { return &n as *Int; }
}
fn main() { f(); }

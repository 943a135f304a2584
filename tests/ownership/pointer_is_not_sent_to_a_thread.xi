// error: E004
fn main() {
  let address: *Int = null;
  spawn { let same = address; }
}

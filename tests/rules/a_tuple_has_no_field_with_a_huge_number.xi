// error: T001
// message: has no field
fn main() {
  let pair = (1, 2);
  io.println(pair.18446744073709551615);
  io.println(pair.18446744073709551616);
}

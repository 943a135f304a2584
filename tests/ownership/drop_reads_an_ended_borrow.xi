// error: E003
// A resource uses its views when it is dropped.
type T = { r: &Vec[Int]; }
impl Drop for T { fn drop(&mut self) { self.r.len(); } }
fn main() {
  var t: Option[T] = None;
  let v = [1];
  t = Some(T{ r: &v });
}

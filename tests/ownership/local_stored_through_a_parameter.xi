// error: E003
// A borrow of a local cannot be left in the caller's value.
type H = { r: Option[&Int]; }
fn H.fill(&mut self) {
  let n = 1;
  self.r = Some(&n);
}
fn main() {
  var h = H{ r: None };
  h.fill();
}

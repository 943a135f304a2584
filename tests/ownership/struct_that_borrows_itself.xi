// error: E002
// A struct that holds a borrow of its own part cannot change that part.
type S = { items: Vec[Int]; first: Option[&Int]; }
fn S.point(&mut self) { self.first = Some(&self.items[0]); }
fn S.spoil(&mut self) -> Int {
  self.point();
  self.items.clear();
  *self.first.unwrap()
}
fn main() {
  var s = S{ items: [1], first: None };
  s.spoil();
}

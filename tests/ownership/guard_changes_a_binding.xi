// error: E002
// Nor can it do so by way of a binding.
fn clear(o: &mut Option[Int]) -> Bool {
  *o = None;
  false
}
fn f(o: &mut Option[Option[Int]]) -> Int {
  match *o { Some(None) => 0, Some(inner) if clear(&mut inner) => 1, Some(Some(n)) => n, None => 3 }
}
fn main() {
  var o = Some(Some(1));
  f(&mut o);
}

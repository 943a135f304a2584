// error: E002
// A guard cannot change what is being matched.
fn clear(o: &mut Option[Vec[Int]]) -> Bool {
  *o = None;
  false
}
fn main() {
  var o = Some([1]);
  match o {
    Some(_) if clear(&mut o) => {}
    Some(v) => v.push(1),
    None => {}
  }
}

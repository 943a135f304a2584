// flags: --strict --check-heap
// A result holds only the arguments that it can come from, and only on the paths that return it.
use xiom.io;
fn find(m: &mut Map[Str, Int], key: &Str) -> &Int {
  if let Some(found) = m.get_ref(key) { return found; }
  m.insert(*key, 7);
  m.get_ref(key).unwrap()
}
fn name(o: &Option[Str], other: &Str) -> &Str { match *o { Some(text) => &text, None => other } }
fn main() {
  var m = Map[Str, Int].new();
  var key = "k";
  let r = find(&mut m, &key);
  key += "!";
  io.println(*r);
  io.println(*name(&Some("some"), &key));
}

// error: E002
// A view of a global may come back through a parameter, as well as in the result.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];

fn set(o: &mut Option[&Str]) { *o = Some(&G[0]); }

fn main() {
  var o: Option[&Str] = None;
  set(&mut o);
  G = [];
  io.println(o.unwrap());
}

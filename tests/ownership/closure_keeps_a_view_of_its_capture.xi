// error: E003
// The next call would change what the view shows.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(1)];
  var o: Option[&Str] = None;
  let f: fn() = fn() {
    v = [text(2)];
    if o is Some(e) { io.println(e); }
    o = Some(&v[0]);
  };
  f();
  f();
}

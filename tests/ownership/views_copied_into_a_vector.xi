// error: E003
// The library copies them as bytes.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v: Vec[&Str] = [];
  {
    let s = text(1);
    let o: [1]&Str = [&s];
    v.extend(&o);
  }
  io.println(v[0]);
}

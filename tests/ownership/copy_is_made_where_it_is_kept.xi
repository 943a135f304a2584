// Unless its source changes first.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(1), text(22)];
  var out: Vec[Str] = [];
  for w in v { if w.len() > 20 { out.push(w); } }
  let x = v[0];
  if x.len() > 0 {
    v.clear();
    out.push(x);
  }
  io.println(out);
}

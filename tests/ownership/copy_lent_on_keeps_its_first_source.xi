// A copy that goes into a tuple, variant or closure still needs the source that it came from.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];

fn wipe() { G = []; }

fn main() {
  let v = G;
  let p = (v, 1);
  wipe();
  io.println(p.0[0]);
  var w = [text(2)];
  let s = w[0];
  let o = Some(s);
  w.clear();
  if o is Some(t) { io.println(t); }
  var u = [text(3)];
  let r = u[0];
  let f: fn() = fn() { io.println(r); };
  u.clear();
  f();
}

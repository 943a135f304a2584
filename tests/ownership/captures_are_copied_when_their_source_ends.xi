// A closure, or a view of its captures, may outlast the variable.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var it = {
    let v = [text(1)];
    let m = (0..1).map(|j| v[j]);
    io.println(v.len());
    m
  };
  io.println(it.next().unwrap());
  var w = [text(2)];
  let f = fn(j: Int) -> &Str { &w[j] };
  let e = f(0);
  w.clear();
  io.println(e);
  var u = [text(3)];
  let g = |j: Int| u[j];
  let h = |j: Int| g(j);
  u.clear();
  io.println(h(0));
}

// The copy is left out twice over only if the global stays as it is.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];

fn wipe() { G = []; }

fn f(v: Vec[Str]) {
  for x in (0..2).map(|j| v[0]) {
    wipe();
    io.println(x);
  }
}

fn main() {
  f(G);
  G = [text(2)];
  let v = G;
  for x in (0..2).map(|j| v[0]) {
    wipe();
    io.println(x);
  }
}

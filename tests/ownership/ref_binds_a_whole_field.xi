// Each pattern takes the address of a field that nothing else borrows.
use xiom.io;

type G = { level: Int; b: Int; c: Int; d: Int; e: Int; }

fn f(g: G) {
  let ref a = g.level;
  let ref mut b = g.b;
  *b = 5;
  match g.c { ref x => io.println(*x + *a) }
  if let ref y = g.d { io.println(*y); }
  if g.e is ref z { io.println(*z + g.b); }
}

fn main() { f(G{ level: 1, b: 2, c: 3, d: 4, e: 5 }); }

// error: E002
// What a call does to a field is followed through every callee and position.
type G = { adj: Vec[Vec[Int]]; n: Int; }
fn k(x: Int, g: &mut G) {
  g.n += 1;
  j(g, x);
}
fn j(g: &mut G, x: Int) { if x > 0 { k(x - 1, g); } else { g.adj.clear(); } }
fn main() {
  var g = G{ adj: [[1]], n: 0 };
  for w in g.adj {
    k(1, &mut g);
    io.println(w[0]);
  }
}

// A call may take all of a value `&mut` while a loop visits a field that it leaves alone.
type G = { adj: Vec[Vec[Int]]; seen: Vec[Bool]; }
fn dfs(g: &mut G, u: Int) {
  g.seen[u] = true;
  for w in g.adj[u] { if !g.seen[w] { dfs(g, w); } }
}
fn G.v(&mut self, u: Int) {
  self.seen[u] = true;
  for w in self.adj[u] { if !self.seen[w] { self.v(w); } }
}
fn main() {
  var g = G{ adj: [[0]], seen: [false] };
  dfs(g, 0);
  g.v(0);
}

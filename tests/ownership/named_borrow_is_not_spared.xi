// error: E002
// A borrow that is written out conflicts with any `&mut` of the whole.
type G = { adj: Vec[Vec[Int]]; n: Int; }
fn k(g: &mut G) { g.n += 1; }
fn f(g: &mut G) {
  let r = &g.adj;
  k(g);
  io.println(r[0]);
}
fn main() {}

// `index` and `index_mut` in each form of declaration.
type G = { c: Vec[Int]; w: Int; }
fn G.index(r: Int, k: Int) -> &Int { c[r * w + k] }
fn G.index_mut(r: Int, k: Int) -> &mut Int { c[r * w + k] }
type H = { c: Vec[Int]; }
fn H.index(h: &H, i: Str) -> &Int { &h.c[0] }
fn H.index_mut(h: &mut H, i: Str) -> &mut Int { &mut h.c[0] }
type K[T] = { c: Vec[T]; }
fn K.index[T](self, i: Int) -> &T { &self.c[i] }
fn K.index_mut[T](self, i: Int) -> &mut T { &mut self.c[i] }
fn main() {
  var g = G{ c: [0; 4], w: 2 };
  g[1, 1] = 5;
  g[1, 1] += 1;
  var h = H{ c: [1] };
  h["a"] += 1;
  var k = K{ c: [[1]] };
  k[0].push(2);
  k[0][0] = 3;
  io.println(g[1, 1] + h[""] + k[0][0] + k[0].len());
}

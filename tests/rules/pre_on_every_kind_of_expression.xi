// `@pre` on fields, calls, globals and sums, with and without `self`.
type S = { v: Vec[Int]; n: Int; }
var G = 0;
fn S.a(x: Int)
  ensures: n == n@pre + x
  ensures: self.n == self@pre.n + x
  ensures: v@pre.len() + 1 == v.len()
  ensures: len() == len()@pre + 1
  ensures: G == G@pre + 1
  ensures: (n + x)@pre == n
  ensures: v[0] == v@pre[0]
  ensures: v[0]@pre == v[0]
{
  n += x;
  v.push(x);
  G += 1;
}
fn S.len() -> Int { v.len() }
fn S.only() -> Int
  requires: n > 0
{
  1
}
fn c(s: S) -> Int
  ensures: result == s.v.len()
{
  let t = s;
  t.v.len()
}
fn main() {
  var s = S{ v: [1], n: 0 };
  s.a(2);
  io.println(s.only() + c(s));
}

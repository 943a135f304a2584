// The other argument writes to its source.
use xiom.io;

type B = { a: [8]Int; }
type H = { b: &mut B; }
#[cold] fn f(x: B, h: H) -> Int {
  h.b.a[0] = 9;
  x.a[0]
}
#[cold] fn s(x: B, h: Slice[B]) -> Int {
  h[0].a[0] = 9;
  x.a[0]
}
#[cold] fn k(x: B, h: fn()) -> Int {
  h();
  x.a[0]
}

fn main() {
  var b: B;
  io.println(f(b, H{ b: &mut b }));
  var v: Vec[B] = [];
  v.push(b);
  v[0].a[0] = 0;
  var sl = v.as_mut_slice();
  io.println(s(sl[0], sl));
  b.a[0] = 0;
  let h = H{ b: &mut b };
  io.println(f(*h.b, h));
  b.a[0] = 0;
  let r = &mut b;
  io.println(k(*r, fn() { r.a[0] = 9; }));
}

// It is passed by address, but is a copy all the same.
use xiom.cell.RefCell;
use xiom.io;

type B = { a: [8]Int; }
#[cold] fn f(x: B, y: &mut B) -> Int {
  y.a[0] = 9;
  x.a[0]
}
#[cold] fn g(x: B) -> B { B{ a: [x.a[1], x.a[0], 0, 0, 0, 0, 0, 0] } }
#[cold] fn h(x: &B) -> B {
  var r: B;
  r.a[0] = x.a[1];
  r.a[1] = x.a[0];
  r
}
#[cold] fn B.m(&mut self, o: B) -> Int {
  self.a[0] = 9;
  o.a[0]
}
#[cold] fn viacell(x: B, c: &RefCell[B]) -> Int {
  c.borrow_mut().a[0] = 9;
  x.a[0]
}
var G: B;
#[cold] fn gl(x: B) -> Int {
  G.a[0] = 9;
  x.a[0]
}
#[cold] fn rd() -> B {
  var r: B;
  r.a[0] = 1;
  r.a[1] = G.a[0];
  r
}

fn gref() -> &B { &G }

fn main() {
  var b: B;
  io.println(f(b, &mut b));
  b.a[1] = 1;
  b = g(b);
  io.println(b.a[1]);
  b = h(&b);
  io.println(b.a[1]);
  var v = [b];
  v[0].a[0] = 0;
  io.println(v[0].m(v[0]));
  let r = &mut b;
  r.a[0] = 0;
  io.println(r.m(*r));
  io.println(gl(*gref()));
  G = rd();
  io.println(G.a[1]);
  var w: [1]B;
  io.println(f(w[0], &mut w[0]));
  let k: fn(B, &mut B) -> Int = f;
  var z: B;
  io.println(k(z, &mut z));
  var y: B;
  let ry = &mut y;
  let c = |x: B| {
    ry.a[0] = 9;
    x.a[0]
  };
  var e: B;
  io.println(c(e));
}

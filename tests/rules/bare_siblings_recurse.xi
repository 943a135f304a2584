// Methods with no `self` that call themselves and each other.
type T = { k: Vec[T]; n: Int; }
fn T.sum() -> Int {
  var s = n;
  for c in k { s += c.sum(); }
  s
}
fn T.fact(n: Int) -> Int { if n < 2 { 1 } else { n * fact(n - 1) } }
fn T.inc() {
  n += 1;
  for c in &mut k { c.inc(); }
}
fn T.inc2() {
  var i = 0;
  while i < k.len() {
    k[i].inc2();
    i += 1;
  }
  n += 1;
}
fn T.even(d: Int) -> Bool { if d == 0 { true } else { odd(d - 1) } }
fn T.odd(d: Int) -> Bool { if d == 0 { n > 0 } else { even(d - 1) } }
fn T.dep(o: &T) -> Int { if o.k.len() == 0 { 0 } else { 1 + dep(o.k[0]) } }
fn T.dep2(o: &T, d: Int) -> Int { if o.k.len() == 0 { d } else { T.dep2(&o.k[0], d + 1) } }
fn T.inc3() {
  for c in k { c.inc3(); }
  n += 1;
}
fn main() {
  var t = T{ k: [T{ k: [], n: 1 }], n: 1 };
  t.inc();
  t.inc2();
  io.println(t.sum() + T.fact(3) + t.fact(3));
  io.println(t.even(3));
  io.println(t.dep() + T.dep(t) + t.dep(t) + t.dep2(0));
  t.inc3();
  io.println(t.sum());
}

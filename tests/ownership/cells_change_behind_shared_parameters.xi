// The optimiser must read each again.
use xiom.cell.Cell;
use xiom.io;

type P = { c: Cell[Int]; n: Int; }
#[cold] fn f(a: &P, b: &P) -> Int {
  let x = a.c.get();
  b.c.set(x + 1);
  a.c.get()
}
#[cold] fn g(a: &[2]Cell[Int], k: fn()) -> Int {
  let x = a[0].get();
  k();
  a[0].get() + x
}
#[cold] fn h(a: &Option[(Int, Cell[Int])], b: &Cell[Int]) -> Int {
  if a is Some(t) {
    let x = t.1.get();
    b.set(5);
    t.1.get() + x
  } else {
    0
  }
}

fn main() {
  let p = P{ c: Cell.new(0), n: 0 };
  io.println(f(&p, &p));
  let a: [2]Cell[Int] = [Cell.new(1), Cell.new(2)];
  let r = &a;
  io.println(g(r, fn() { r[0].set(7); }));
  let o = Some((1, Cell.new(1)));
  io.println(h(&o, &o.value.1));
}

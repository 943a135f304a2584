// The optimiser must read each again, and keep the order of a loop.
use xiom.cell.Cell;
use xiom.cell.RefCell;
use xiom.io;

#[cold] fn f(a: &Vec[Cell[Int]], b: &Cell[Int]) -> Int {
  var t = 0;
  for i in 0..3 {
    t += a[0].get();
    b.set(t + 1);
  }
  t
}
#[cold] fn g(a: &Box[RefCell[Vec[Int]]], b: &RefCell[Vec[Int]]) -> Int {
  var t = 0;
  for i in 0..3 {
    t += a.borrow().len();
    b.borrow_mut().push(1);
  }
  t
}
#[cold] fn s(a: Slice[Cell[Int]], b: Slice[Cell[Int]]) -> Int {
  for i in 0..63 { a[i + 1].set(b[i].get() + 1); }
  a[63].get()
}

fn main() {
  let v = [Cell.new(1)];
  io.println(f(&v, &v[0]));
  let b = Box.new(RefCell.new([1]));
  io.println(g(&b, &*b));
  let w = Vec[Cell[Int]].filled(64, Cell.new(0));
  io.println(s(&w, &w));
}

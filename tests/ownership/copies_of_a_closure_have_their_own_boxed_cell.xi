// The cell is part of the value, however deep it lies.
use xiom.cell.Cell;
use xiom.io;

fn mkc() -> fn() -> Int {
  let c = Box.new(Cell.new(0));
  fn() -> Int {
    c.set(c.get() + 1);
    c.get()
  }
}

fn main() {
  let f = mkc();
  f();
  f();
  let g = f;
  g();
  io.println(f());
  io.println(g());
}

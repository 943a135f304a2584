// A shared environment would let the two threads race.
use xiom.cell.Cell;
use xiom.thread;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn mkc() -> fn() {
  let c = Box.new(Cell.new(text(0)));
  fn() { for i in 0..100000 { c.set(text(i)); } }
}

fn main() {
  let f = mkc();
  let a = thread.spawn(f);
  let b = thread.spawn(f);
  a.join();
  b.join();
}

// The optimiser must not keep its count in a register across the call.
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;

fn main() {
  let slot: Rc[RefCell[fn(Int) -> Int]] = Rc.new(RefCell.new(fn(n: Int) -> Int { 0 }));
  var c = 0;
  let f = fn(k: fn()) -> Int {
    c += 1;
    k();
    c += 1;
    c
  };
  let h: fn(fn()) -> Int = f;
  let r = &h;
  io.println(r(fn() { r(fn() {}); }));
}

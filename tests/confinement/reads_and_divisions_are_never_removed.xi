// Nothing uses their results, and each must still fault, after the write that comes before it.
use xiom.error;
use xiom.io;

fn read(address: *Int, steps: &mut Int)
  requires: true
{
  unsafe {
    *steps = 1;
    let unused = *address;
    *steps = 2;
  }
}

fn divide(by: Int, steps: &mut Int)
  requires: true
{
  unsafe {
    *steps = 3;
    let unused = 1 % by;
    *steps = 4;
  }
}

fn guarded(address: *Int, turns: Int) -> Int
  requires: true
{
  unsafe {
    var total = 7;
    for _ in 0..turns { if address != null { total += *address; } }
    total
  }
}

fn main() {
  var steps = 0;
  read(null, &mut steps);
  io.println(steps * 10 + error.take_fault().unwrap().code());
  divide(0, &mut steps);
  io.println(steps * 10 + error.take_fault().unwrap().code());
  io.println(guarded(null, 3));
  io.println(error.faulted());
}

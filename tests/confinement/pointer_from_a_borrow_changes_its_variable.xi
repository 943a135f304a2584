// A write through a pointer is seen by every function that holds a borrow of the variable.

use xiom.io;

type Gauge = { level: Int; }

fn raise(gauge: *Gauge)
  requires: gauge != null
{
  unsafe { (*gauge).level += 9; }
}

fn hand_on(gauge: &Gauge) { raise(gauge); }

#[cold]
fn change_in(gauge: &Gauge) -> Int {
  let before = gauge.level;
  hand_on(gauge);
  gauge.level - before
}

fn main() { io.println(change_in(&Gauge{ level: 1 })); }

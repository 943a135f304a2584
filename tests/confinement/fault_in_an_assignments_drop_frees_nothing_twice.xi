// The old value is half dropped when the fault comes.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type Gauge = { level: Int; }

impl Drop for Gauge { fn drop(&mut self) { io.println(1 / self.level); } }

fn whole() -> Int
  requires: true
{
  var all = (text(1), Gauge{ level: 0 }, text(2));
  unsafe { all = (text(3), Gauge{ level: 1 }, text(4)); }
  1
}

fn part() -> Int
  requires: true
{
  var all = (text(1), (text(2), Gauge{ level: 0 }));
  unsafe { all.1 = (text(3), Gauge{ level: 1 }); }
  1
}

fn element() -> Int
  requires: true
{
  var all: [1](Str, Gauge) = [(text(1), Gauge{ level: 0 })];
  unsafe { all[0] = (text(2), Gauge{ level: 1 }); }
  1
}

fn main() {
  io.println(whole());
  io.println(part());
  io.println(element());
}

// flags: --strict
// `x.get(i).unwrap()` as a receiver is the element, even where that cannot be copied.
use xiom.io;

type Door = { turns: Int; }

impl Drop for Door {
  fn drop(&mut self) { io.println("closed"); }
}

fn Door.turn(&mut self, times: Int) { self.turns += times; }

fn main() {
  var doors = [Door{ turns: 1 }];
  doors.get(0).unwrap().turn(1);
  doors.get(0).unwrap().turns += 1;
  var rows = [[0]];
  rows.get(0).unwrap().push(1);
  io.println(doors.get(0).unwrap().turns + rows[0][1]);
}

// flags: --strict
// `for` hands over the elements of a Vec that has no name, and `.drop()` consumes a value.
use xiom.io;

type Door = { number: Int; }

impl Drop for Door {
  fn drop(&mut self) { io.println("close " + self.number.to_str()); }
}

fn main() {
  var kept = Vec[Door].new();
  for door in [Door{ number: 1 }, Door{ number: 2 }, Door{ number: 3 }] {
    if door.number == 1 { kept.push(door); } elif door.number == 2 { door.drop(); }
    io.println("turn");
  }
}

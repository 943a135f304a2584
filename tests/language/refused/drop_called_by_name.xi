// error: T001
// message: would run again
type Door = { number: Int; }

impl Drop for Door { fn drop(&mut self) { } }

fn main() {
  var door = Door{ number: 1 };
  Door.drop(&mut door);
}

// error: E001
// message: `door` is a resource
type Door = { number: Int; }

impl Drop for Door { fn drop(&mut self) { } }

fn main() -> Int {
  let door = Door{ number: 1 };
  let read = || door.number;
  read()
}

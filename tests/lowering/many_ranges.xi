// Wide ranges are searched in the order of their type, signed or not.
use xiom.io;

fn signed(n: Int32) -> Int {
  match n {
    100..=199 => 4,
    -2000000000..=-1000 => 1,
    1000..=2147483647 => 5,
    -999..=-1 => 2,
    0..=50 => 3,
    77 => 6,
    _ => 0,
  }
}

fn unsigned(n: UInt) -> Int {
  match n {
    0xFFFFFFFFFFFFFF00..=0xFFFFFFFFFFFFFFFF => 4,
    0..=99 => 1,
    0x8000000000000000..=0x80000000000000FF => 3,
    1000..=0x7FFFFFFFFFFFFFF0 => 2,
    _ => 0,
  }
}

fn main() {
  let small: Vec[Int32] = [-2000000001, -1000, -999, 0, 51, 77, 199, 200, 2147483647];
  for n in small { io.print(signed(n)); }
  let large: Vec[UInt] = [99, 100, 1000, 0x7FFFFFFFFFFFFFF1, 0x8000000000000000, 0xFFFFFFFFFFFFFFFF];
  for n in large { io.print(unsigned(n)); }
  io.println("");
}

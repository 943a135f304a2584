// Neighbouring bytes that make up a number are read in one load, in either order.
use xiom.io;

fn little(bytes: &Vec[UInt8], at: Int, count: Int) -> UInt64 {
  var number: UInt64 = 0;
  for index in 0..count { number |= bytes[at + index] as UInt64 << 8 * index; }
  number
}

fn big(bytes: &Vec[UInt8], at: Int, count: Int) -> UInt64 {
  var number: UInt64 = 0;
  for index in 0..count { number = number * 256 + bytes[at + index] as UInt64; }
  number
}

fn shuffled(bytes: &Vec[UInt8], at: Int) -> UInt32 {
  bytes[at + 1] as UInt32 | bytes[at] as UInt32 << 8 | bytes[at + 2] as UInt32 << 16
    | bytes[at + 3] as UInt32 << 24
}

fn changed_between(bytes: &mut Vec[UInt8], at: Int, other: Int) -> Int {
  let low = bytes[at] as Int;
  bytes[other] = 0;
  low | bytes[at + 1] as Int << 8
}

fn main() {
  let at = io.args().len();
  var bytes: Vec[UInt8] = (0..10).map(|index| (0xf0 + index) as UInt8).collect();
  let numbers = [
    little(&bytes, at, 2), little(&bytes, at, 3), little(&bytes, at, 4), little(&bytes, at, 8),
    big(&bytes, at, 2), big(&bytes, at, 3), big(&bytes, at, 4), big(&bytes, at, 8),
    shuffled(&bytes, at) as UInt64,
    changed_between(&mut bytes, at, io.args().len()) as UInt64,
  ];
  for number in numbers { io.println(number.to_hex(1)); }
}

// error: T001
use xiom.bytes;
use xiom.mem.bulk;

fn main() {
  var numbers = [1000, 1000];
  numbers.fill_bytes(5);
  numbers.write_le(0, 5u8);
  let raw: Vec[UInt8] = [255; 4];
  raw.read_le[Char](0);
}

// flags: --strict
// Mixed operands are computed in the wider type or the context's, and compare by value.
use xiom.io;

fn main() {
  let byte: UInt8 = 200;
  let short: Int16 = 30000;
  io.println(byte * short);
  let total: Int = byte * short;
  io.println(total);
  let same: Int = byte + byte;
  io.println(same);
  let signed: Int8 = -1;
  io.println(byte + signed);
  io.println(signed + byte);
  let huge: UInt64 = 18446744073709551615;
  let negative = -1;
  io.println(huge == negative);
  io.println(negative < huge);
  io.println(huge > signed);
  io.println(signed < byte);
  var sum = 0;
  sum += byte;
  io.println(sum << byte);
  let single: Float32 = 0.5;
  let double = 0.25;
  io.println(single + double);
}

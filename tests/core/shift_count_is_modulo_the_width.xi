// stage0
// A shift count is taken modulo the width of the type, and >> follows the signedness.
use xiom.io;

fn main() {
  let counts: Vec[Int] = [0, 1, 7, 8, 9, 33, 63, 64, 65];
  let wide: Int = -1000;
  let word: UInt32 = 0x80000001;
  let byte: UInt8 = 0x93;
  let small: Int8 = -109;
  for n in counts {
    io.println((wide << n).to_str() + " " + (wide >> n).to_str()
      + " " + ((wide as UInt64) >> (n as UInt64)).to_str());
    io.println((word << (n as UInt32)).to_str() + " " + (word >> (n as UInt32)).to_str());
    io.println((byte << (n as UInt8)).to_str() + " " + (byte >> (n as UInt8)).to_str()
      + " " + (small >> (n as Int8)).to_str());
  }
}

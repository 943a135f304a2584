// stage0
// Unsigned values with the top bit set compare, divide and widen as unsigned.
use xiom.io;

fn main() {
  let wide: Vec[UInt64] = [18446744073709551615, 9223372036854775808, 10];
  for a in wide {
    for b in wide {
      io.println((a < b).to_str() + " " + (a >= b).to_str() + " " + (a / b).to_str()
        + " " + (a % b).to_str());
    }
  }
  let words: Vec[UInt32] = [4000000000, 7];
  io.println((words[0] > words[1]).to_str() + " " + (words[0] / words[1]).to_str()
    + " " + (words[0] as Int).to_str());
  let bytes: Vec[UInt8] = [248, 9];
  let widened: Int = bytes[0];
  io.println((bytes[0] > bytes[1]).to_str() + " " + (bytes[0] % bytes[1]).to_str()
    + " " + widened.to_str());
}

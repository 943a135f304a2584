// stage0
// Every integer type wraps at its own width, and MIN / -1 is MIN.
use xiom.io;

fn main() {
  let steps: Vec[Int] = [-1, 3, 100];
  let small: Vec[Int8] = [-127 - 1, 127];
  let bytes: Vec[UInt8] = [200];
  let words: Vec[Int32] = [-2147483647 - 1];
  let wide: Vec[Int] = [-9223372036854775807 - 1];
  for n in steps {
    let a = n as Int8;
    let b = n as UInt8;
    let c = n as Int32;
    io.println((small[0] / a).to_str() + " " + (small[0] % a).to_str()
      + " " + (small[1] + a).to_str() + " " + (small[1] * a).to_str());
    io.println((bytes[0] + b).to_str() + " " + (b - bytes[0]).to_str()
      + " " + (bytes[0] * b).to_str());
    io.println((words[0] / c).to_str() + " " + (words[0] % c).to_str()
      + " " + (words[0] - c).to_str());
    io.println((wide[0] / n).to_str() + " " + (wide[0] % n).to_str()
      + " " + (wide[0] - n).to_str());
  }
}

// stage0
// Signed division by a constant truncates toward zero, and the remainder has the sign of the dividend.
use xiom.io;

fn main() {
  let values: Vec[Int] = [0, 1, -1, 13, -13, -64, 9223372036854775807, -9223372036854775807 - 1];
  for n in values {
    io.println((n / 2).to_str() + " " + (n / 8).to_str() + " " + (n / 7).to_str()
      + " " + (n / -3).to_str() + " " + (n / -1).to_str());
    io.println((n % 2).to_str() + " " + (n % 8).to_str() + " " + (n % 7).to_str()
      + " " + (n % -3).to_str() + " " + (n % 1000000007).to_str());
  }
}

// A float saturates at the limits of each integer type, and NaN gives 0.
use xiom.io;

fn main() {
  let zero = 0.0;
  for x in [-1e30, -129.9, -0.9, 0.0 / zero, 255.9, 3e9, 9223372036854775808.0, 1.5e19, 1e30] {
    let narrow = [x as Int8 as Int, x as UInt8 as Int, x as Int32 as Int, x as UInt32 as Int];
    io.println(narrow.join(" ") + " " + (x as Int).to_str() + " " + (x as UInt).to_str());
  }
  io.println((~(0 as UInt)) as Float64);
}

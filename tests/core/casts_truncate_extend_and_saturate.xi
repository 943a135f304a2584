// stage0
// Integer casts truncate or extend by the sign of the source; float to integer saturates.
use xiom.io;

fn main() {
  let integers: Vec[Int] = [-1, 200, 70000, -4294967297];
  for n in integers {
    io.println((n as Int8).to_str() + " " + (n as UInt8).to_str() + " " + (n as Int16).to_str()
      + " " + (n as UInt32).to_str());
    io.println(((n as Int8) as UInt64).to_str() + " " + ((n as UInt8) as Int).to_str()
      + " " + (n as Float64).to_str());
  }
  let floats: Vec[Float64] = [2.9, -2.9, 300.5, 1e30, -1e30];
  for x in floats {
    io.println((x as Int).to_str() + " " + (x as Int32).to_str() + " " + (x as UInt8).to_str());
  }
  let zeros: Vec[Float64] = [0.0];
  io.println(((zeros[0] / zeros[0]) as Int).to_str()
    + " " + ((zeros[0] < floats[0]) as Int).to_str());
}

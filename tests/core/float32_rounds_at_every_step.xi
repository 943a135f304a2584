// stage0
// Float32 arithmetic rounds to single precision at each step, and Float64 to double.
use xiom.io;

fn main() {
  var singles: Vec[Float32] = [0.1, 16777216.0];
  singles.push(1.0);
  let doubles: Vec[Float64] = [0.1, 16777216.0, 1.0];
  var single: Float32 = 0.0;
  var double = 0.0;
  for i in 0..1000 {
    single += singles[0];
    double += doubles[0];
  }
  io.println((single as Float64).to_str() + " " + double.to_str());
  io.println(((singles[1] + singles[2]) as Float64).to_str()
    + " " + (doubles[1] + doubles[2]).to_str());
  io.println(((singles[2] / 3.0) as Float64).to_str() + " " + (doubles[2] / 3.0).to_str());
  io.println(((doubles[0] as Float32) == singles[0]).to_str()
    + " " + ((singles[0] as Float64) == doubles[0]).to_str());
}

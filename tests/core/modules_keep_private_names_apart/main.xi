// stage0
// Two modules and the entry file each use their own private constant, type and function of one name.
use xiom.io;
use units.metric;
use units.imperial;

const FACTOR: Int = 2;

fn convert(n: Int) -> Int { n * FACTOR }

fn main() {
  for n in 1..4 {
    io.println(convert(n).to_str() + " " + metric.describe(n) + " " + imperial.describe(n));
  }
}

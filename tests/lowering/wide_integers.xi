// 128-bit arithmetic at its edges. The expected values come from arbitrary-precision integers.
use xiom.io;

fn main() {
  let values: Vec[Int128] = [
    -170141183460469231731687303715884105728,
    -1000000000000000000000000000007,
    -1,
    3,
    18446744073709551621,
    170141183460469231731687303715884105727,
  ];
  for a in values {
    for b in values {
      let unsigned = a as UInt128 / b as UInt128;
      io.println([a + b, a - b, a * b, a / b, a % b, unsigned as Int128, (a < b) as Int128].join(" "));
    }
    for count in [0, 1, 63, 64, 65, 127, 128] {
      io.println([a << count, a >> count, (a as UInt128 >> count) as Int128].join(" "));
    }
    io.println(a as Float64 as Int128);
  }
  // Just above halfway between two floats, by a bit that a `Float64` would lose.
  let one: Int128 = 1;
  io.println(((one << 100) + (one << 76) + 1) as Float32 as Int128 >> 77);
}

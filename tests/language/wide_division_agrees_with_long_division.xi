// Operands of every length, with their bits at and around powers of two.
use xiom.io;

fn main() {
  var numbers = Vec[UInt128].new();
  for bits in 0..128 {
    let power = (1 as UInt128) << bits;
    numbers.extend([power, power + 1, power + power / 3, power - 1 + power]);
  }
  var wrong = 0;
  for dividend in numbers {
    for divisor in numbers {
      // Long division, a bit at a time.
      var (quotient, rest) = (0 as UInt128, dividend);
      for step in 0..128 {
        quotient <<= 1;
        if rest >> 127 - step >= divisor {
          rest -= divisor << 127 - step;
          quotient |= 1;
        }
      }
      if dividend / divisor != quotient || dividend % divisor != rest { wrong += 1; }
    }
  }
  io.println(wrong.to_str() + " wrong of " + (numbers.len() * numbers.len()).to_str());
}

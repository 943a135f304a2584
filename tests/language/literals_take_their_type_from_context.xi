// flags: --strict
// The other operand, a parameter, a branch and an element each give a literal its type.
use xiom.io;

fn larger[T](a: T, b: T) -> T { if a > b { a } else { b } }

fn main() {
  let byte: UInt8 = 200;
  io.println(100 + byte);
  io.println(larger(3, byte) + 60);
  io.println((if byte > 250 { 0 } else { byte }) + 60);
  let half: Float64 = 1 / 2;
  io.println(half);
  io.println(1 + 2.5);
  io.println([1, 2.5][0] / 2);
  let mask: UInt64 = 1 << 63;
  io.println(mask);
  io.println(0xFFFFFFFFFFFFFFFF);
  io.println(-9223372036854775808);
  io.println(7_u8 - 8);
  io.println(0b101 + 0o17 + 1_000);
  let wide: Int = byte * 256;
  io.println(wide);
  io.println(18446744073709551615 as UInt32);
}

// The lexer's hard cases, and one expression for each step in precedence.
use xiom.io;

fn main() {
  let nested = ((1, (2, 3)), 4);
  io.println(nested.0.1.1);
  io.println(2.to_str() + 1e3.to_str() + 2.5e-1.to_str() + 7_u8.to_str() + 0x1f32.to_str());
  var total = 0;
  for n in 1..4 { total += n; }
  io.println(total);
  io.println("\x41\u{e9}\t|\"\\".len());
  io.println(1 + 2 * 3 << 1 & 0b1110 ^ 1 | 0o20);
  io.println(-2 as UInt8 as Int / 2);
  io.println(1 | 2 == 3 && !false || 1 / total == 9);
  io.println(total as Int < 7);
  let negative = &&total;
  io.println(-**negative);
  io.println(18446744073709551616 as UInt128 >> 60);
}

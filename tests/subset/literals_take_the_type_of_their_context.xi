// stage0
// A literal takes its type from the other operand, the other arm, or the other argument.
fn larger[T](a: T, b: T) -> T { if a > b { a } else { b } }

fn wrap[T](value: T) -> Option[T] { Some(value) }

const MASK: UInt8 = ~0;
const LIMIT = 4 * 2;

fn main() {
  let byte: UInt8 = 200;
  let count = 7;
  assert(100 + byte == 44);
  assert(byte + 100 == 44);
  let bit: UInt8 = 1 << count;
  assert(bit * 2 == 0);
  assert((1 << count) & byte == 128);
  assert(larger(100, byte) + 100 == 44);
  let chosen = if count > 9 { 1 } else { byte };
  assert(chosen + 100 == 44);
  let picked = match count { 7 => 255, _ => byte };
  assert(picked + 1 == 0);
  let wrapped: Option[UInt8] = wrap(255);
  assert(wrapped.unwrap() + 1 == 0);
  let pair: (Int8, Float32) = (-128, 1);
  assert(pair.0 - 1 == 127 && pair.1 / 2 == 0.5);
  let small: Int32 = -5;
  let wide: Int = larger(small, 3);
  let optional: Option[Int] = Some(small);
  assert(wide == 3 && optional == Some(-5));
  var later = Vec.new();
  later.push(byte);
  later.push(100);
  assert(later[0] + later[1] == 44);
  var nothing = None;
  nothing = Some("text");
  assert(nothing.unwrap().len() == 4);
  let table: [LIMIT]UInt8 = [MASK; LIMIT];
  assert(table.len() == 8 && table[7] == 255);
  assert(0xFFFFFFFFFFFFFFFF == -1 && 300 as UInt8 == 44);
}

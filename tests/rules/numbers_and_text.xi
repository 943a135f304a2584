// flags: --strict
// Arithmetic, casts and text, each computed both by the program and by the compiler.
enum Level { Low, High }
type Tag = { text: Str; }

fn Tag.to_str(&self) -> Str { "#" + self.text }
fn wide(n: Int) -> Int { n }
fn unsigned(n: UInt32) -> UInt32 { n }
fn precise(n: Float64) -> Float64 { n }

fn integers(zero: Int) -> Bool {
  let (byte, small, least) =
    ((zero + 200) as UInt8, (zero - 128) as Int8, zero - 9223372036854775807 - 1);
  let word = (zero + 60000) as UInt16;
  assert(byte + 100 == 44 && small - 1 == 127 && -small == small && least - 1 > 0);
  assert((zero - 7) / 2 == -3 && (zero - 7) % 2 == -1 && (zero + 7) % -2 == 1);
  assert(least / -1 == least && least % -1 == 0 && small / -1 == small);
  assert(byte << 9 == 144 && byte >> 1 == 100 && small >> 1 == -64 && (zero + 1) << 64 == 1);
  assert(1 << byte == 256 && 0xFFFFFFFFFFFFFFFF == zero - 1 && 300 as UInt8 == 44);
  assert(small as UInt16 == 65408 && byte as Int16 == 200 && word as Int8 == 96);
  assert(true as Int + Level.High as Int == 2 && 'a' as UInt8 == 97 && byte as Char == 'È');
  assert((zero + 0xD800) as Char == '\u{FFFD}' && (zero - 1) as Char == '\u{FFFD}');
  assert(byte + word == 60200 && byte * word == 6912 && wide(byte * word) == 12000000);
  assert(byte + small == 72 && small + byte == 72 && wide(byte) == 200 && wide(small) == -128);
  assert(small < byte && small != 128u8 && zero - 1 < 1u64 && 0xFFFFFFFFFFFFFFFFu64 > zero - 1);
  // An index is no context, so this product wraps in the wider operand's type.
  assert([5, 6][byte * word - 6911] == 6);
  assert(unsigned((zero - 1) as Int32) == 4294967295);
  true
}

fn wide_integers(one: Int128) -> Bool {
  let big = one << 100;
  let top: UInt128 = 340282366920938463463374607431768211455;
  assert(
    big / 3 * 3 + big % 3 == big && -big >> 99 == -2 && (one << 127) - 1 > 0 && big << 128 == big,
  );
  assert(top + 1 == 0 && top >> 127 == 1 && top > big && top as Int == -1 && ~top == 0);
  assert((one << 127) / -1 == one << 127 && -7 * one % 2 == -1 && (big | 1) ^ big == big & 1 | 1);
  assert(big as Float64 == 1267650600228229401496703205376.0 && 1e40 as Int128 == (one << 127) - 1);
  assert(wide((big + 5) as Int) * big == 5 * big && -1 as UInt128 == top && big is 0 | 1 == false);
  true
}

fn floats(zero: Float64) -> Bool {
  assert(
    (zero - 2.9) as Int == -2 && (zero + 1e30) as Int32 == 2147483647 && (zero - 5) as UInt8 == 0,
  );
  // A fused multiply and add would keep the product's last bits.
  assert((zero + 0.1) * (zero + 10) - 1 == 0);
  assert((zero / zero) as Int == 0 && precise((zero + 0.5) as Float32) == 0.5);
  assert(0.1f32 + zero != 0.1 && 16777217 as Float32 == 16777216.0 && 7.5 % (zero + 2) == 1.5);
  true
}

const AT_COMPILE_TIME = comptime (integers(0) && wide_integers(1) && floats(0.0));

fn main() {
  assert(AT_COMPILE_TIME && integers(0) && wide_integers(1) && floats(0.0));
  let zero = 0.0;
  assert(
    "" + 5.0 + " " + zero / zero + " " + 1 / zero + " " + -1 / zero + " " + -zero
      == "5 nan inf -inf 0",
  );
  assert(
    (0.1 + 0.2).to_str() == "0.3" && 1e15.to_str() == "1e+15" && 0.000015.to_str() == "1.5e-05",
  );
  var tags = [Tag{ text: "a" }];
  tags[0].text += 'é';
  tags[0].text = tags[0].text + true + 1u8;
  assert(1 + ("|" + &tags[0]) == "1|#aétrue1" && tags[0] + "" == "#aétrue1");
  assert("Z" < "a" && "a" < "ab" && "z" < "é" && "aé"[1] == 233 && "abc"[2] + 1 == 100);
}

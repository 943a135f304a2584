// flags: --strict
// Literals, escapes, comments, and the special words that are also legal names.
/* A block comment /* does not nest, */ const AFTER_COMMENT = 1;

module ptr { pub fn result() -> Int { 1 } }
module derive { pub module where { pub const pre = 2; } }

type Words = {
  result: Int; requires: Int; ensures: Int; invariant: Int; where: Int; derive: Int; loop: Int;
  defer: Int; spawn: Int; move: Int; async: Int; await: Int; comptime: Int; asm: Int; assert: Int;
  mut: Int; ref: Int; dyn: Int; pre: Int; struct: Int; checked: Int; unchecked: Int; ptr: Int;
  this: Int; null: Int; Self: Int; Some: Int; None: Int; Ok: Int; Err: Int;
}

module functions {
  pub fn requires(ensures: Int, invariant: Int) -> Int requires: ensures > 0 { ensures + invariant }
  fn loop(mut: Int) -> Int { mut }
  fn defer(ref: Int) -> Int { ref }
  fn spawn(dyn: Int) -> Int { dyn }
  fn checked(move: Int) -> Int { move }
  fn asm(async: Int) -> Int { async }
  fn assert(struct: Int) -> Int { struct }
  fn null(where: Int) -> Int { where }
  fn this(derive: Int) -> Int { derive }
  fn struct(unchecked: Int) -> Int { unchecked }
  fn async(pre: Int) -> Int { pre }
  fn Some(n: Int) -> Int { n }
  pub fn sum() -> Int {
    loop(1);
    defer(1);
    spawn(1);
    struct(1);
    async(1);
    checked(1) + asm(1) + assert(1) + null(1) + this(1) + struct(1) + async(1) + Some(1)
  }
}

fn variables() -> Int {
  var (loop, defer, spawn, checked, await, comptime, mut, ref) = (1, 1, 1, 1, 1, 1, 1, 1);
  var struct = 1;
  let null = 1;
  let this = 1;
  let None = 1;
  let Ok = 1;
  let Self = 1;
  var ptr = [1];
  loop += 1;
  defer = defer + 1;
  spawn = 2;
  checked *= 2;
  mut = mut + 1;
  ref = 2;
  struct = 2;
  ptr[0] = 2;
  if loop > checked { return 0; }
  while spawn < await { return 0; }
  match ref { 2 => {} _ => return 0 }
  for dyn in ptr { loop += dyn; }
  loop + defer + spawn + checked + await + comptime + mut + ref + struct + null + this + None + Ok
    + Self
}

fn main() {
  assert(AFTER_COMMENT + ptr.result() + derive.where.pre == 4);
  assert(functions.requires(1, 2) == 3 && functions.sum() == 8 && variables() == 23);
  var words: Words;
  words.invariant = 1;
  words.Self += words.invariant + words.null;
  assert(Words{ mut: 2, ..words }.mut + words.Self == 3);

  assert(0xF_f == 255 && 0b1_01 == 5 && 0o1_7 == 15 && 1_000 == 1000 && 007 == 7);
  assert(1e3 == 1000.0 && 2.5e-3 * 1E+3 == 2.5 && 1_0.5 == 10.5);
  assert(7_u8 + 250u8 == 1 && 127i8 + 1 == -128 && 0xFFu16 == 255 && 1f32 / 4 == 0.25f32);
  assert(3_i16 + 3i32 + 3i64 + 3u32 == 12 && 1u64 << 63 > 0 && 2f64 == 2.0);
  assert(2.to_str() == "2" && ((1, (2, 3)), 4).0.1.0 == 2 && 1.5.to_str() == "1.5");
  var total = 0;
  for n in 1..5 { total += n; }
  assert(total == 10);

  assert("\n\t\r\\\"\'\0\b\f".bytes().collect() == [10u8, 9, 13, 92, 34, 39, 0, 8, 12]);
  assert("\x41\xE9\u{1F600}".len() == 7 && '\xE9' == 'é' && '\u{41}' == 'A' && '"' == '\"');
  assert('😀' as Int == 0x1F600 && "a
b" == "a\nb" && "// no /* comment".len() == 16);
  assert(true and not false or false);
}

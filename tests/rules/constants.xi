// flags: --strict
// What the compiler evaluates, and what it leaves for the start of the program.
use xiom.math;

type Entry = { key: Str; weight: Float64; }
enum Mode { Fast(Int), Slow }

const SIZE = square(BASE) + sizeof[Int32]();
const BASE: Int = 2;
const BIG: Int128 = power(10, 30) + 7;
const MASK: UInt128 = ~(0 as UInt128) >> 1;
const DIGITS: [SIZE - 1]UInt8 = [1; 7];
const PRICES: Map[Str, Int] = prices();
const ROOT = math.sqrt(16.0) + math.sin(0.0);
const ENTRIES = [Entry{ key: "a" + BASE, weight: 0.5 }];
const MODE = Mode.Fast(SIZE);
const APPLY: fn(Int) -> Int = square;
var later = earlier + 1;
var earlier = PRICES.len();

fn square[T](n: T) -> T { n * n }
fn power(base: Int128, exponent: Int) -> Int128 {
  if exponent == 0 { 1 } else { base * power(base, exponent - 1) }
}
fn prices() -> Map[Str, Int] {
  var found = Map[Str, Int].new();
  for word in ["tea", "milk", "tea"] { found.insert(word, found.get_or(word, 0) + word.len()); }
  found
}
fn distinct(items: Vec[Int]) -> Int {
  var seen = Set[Int].new();
  for item in items { seen.insert(item); }
  seen.remove(&0);
  var total = 0;
  for item in seen { total += item; }
  total
}
fn sized[T, const N: Int]() -> Int {
  const BYTES = sizeof[T]() * N;
  var buffer: [BYTES + 1]UInt8;
  buffer.len()
}
fn deferred() -> Int {
  var n = 1;
  {
    defer n *= 5;
    n += 1;
  }
  n
}
fn sorted_middle() -> Int {
  var items = [5, 1, 3];
  items.sort();
  items.reverse();
  items.insert(0, 9);
  items.remove(1);
  items[1]
}
fn words() -> Int {
  "a,bb,c".split(",").len() + "abc".slice(1, 3).len() + " x ".trim().to_upper().len()
}

fn main() {
  var table: [SIZE * 2]Int;
  assert(table.len() == 16 && MODE is Fast(SIZE) && ENTRIES[0].key == "a2" && APPLY(3) == 9);
  assert(
    BIG.to_str() == "1000000000000000000000000000007"
      && MASK.count_ones() == 127
      && DIGITS.len() == 7,
  );
  assert(PRICES.get("tea") == Some(6) && ROOT == 4.0 && later == 3 && sized[Int16, 3]() == 7);
  assert(comptime prices().get_or("tea", 0) == 6 && const { distinct([1, 0, 2, 1]) } == 3);
  assert(comptime prices() == PRICES && comptime power(2, 100) >> 99 == 2);
  assert(comptime deferred() == 10 && comptime sorted_middle() == 3 && comptime words() == 6);
  assert(
    comptime math.sqrt(9.0) == 3.0
      && comptime math.pow(2.0, 3.0) == 8.0
      && comptime 2.5.to_str() == "2.5",
  );
}

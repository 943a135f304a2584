// flags: --strict
// Constants may be text, aggregates, tables built by a loop, and local to a block.
use xiom.io;

type Point = { x: Int; y: Float64; }

enum Mode { Quiet, Loud(Int) }

fn squares() -> [20]Int {
  var table: [20]Int;
  for i in 0..20 { table[i] = i * i; }
  table
}

fn digit_count(n: Int) -> Int {
  var digits = Vec[Int].new();
  while n > 0 {
    digits.push(n % 10);
    n /= 10;
  }
  digits.len()
}

const GREETING = "hello" + ", " + NAME;
const NAME: Str = "world";
const ORIGIN = Point{ x: 1 << 4, y: 1.0 / 4.0 };
const MODE: Mode = Mode.Loud(ORIGIN.x);
const SQUARES: [20]Int = squares();
const PRIMES = [2, 3, 5];
const WRAPPED: UInt8 = 200 + 100;

fn main() {
  const SIZE = digit_count(SQUARES[19]) + 1;
  var buffer: [SIZE]Int;
  io.println(GREETING);
  io.println(ORIGIN.y);
  io.println(MODE is Mode.Loud(16));
  io.println(buffer.len() + PRIMES[2] + PRIMES.len());
  io.println(WRAPPED);
  match 4 {
    SIZE => io.println("size"),
    _ => io.println("other"),
  }
}

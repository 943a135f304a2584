// stage0
// A counter that overflows is not taken to stay positive.
use xiom.io;

fn count_negative(start: Int32, turns: Int) -> Int {
  var negative = 0;
  var i = start & 0x7fffffff;
  for _ in 0..turns {
    if i < 0 { negative += 1; }
    i += 1;
  }
  negative
}

fn first_negative(step: Int, limit: Int) -> Int {
  var i = 0;
  while i <= limit {
    if i < 0 { return i; }
    i += step;
  }
  0
}

fn halves(limit: Int) -> Int {
  var total = 0;
  var i = 0x7ffffffffffffffd;
  while i != limit {
    total += i / 0x4000000000000000 + i % 4;
    i += 1;
  }
  total
}

fn main() {
  io.println(count_negative(2147483640, 20).to_str());
  io.println(first_negative(0x3000000000000000, Int.max_value()).to_str());
  io.println(halves(Int.min_value() + 6).to_str());
}

// stage0
// `sort` on integers agrees with `sort_by`, which takes another path, whatever their pattern.

fn next(state: &mut UInt64) -> Int {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  (*state ^ *state >> 32) as Int
}

fn check[T](numbers: Vec[T]) {
  var expected = numbers.clone();
  expected.sort_by(fn(left: &T, right: &T) -> Int { left.compare(right) });
  numbers.sort();
  assert(numbers == expected && numbers.is_sorted());
}

fn number(pattern: Int, index: Int, length: Int, random: Int) -> Int {
  match pattern {
    0 => random,
    1 => random & 3,
    2 => Int.max_value() - (random & 1),
    3 => -1 - (random & 1),
    4 => length - index,
    5 => (length - index) / 2,
    6 => index.min(length - index),
    7 => index % (1 + length / 3),
    _ => if random & 15 == 0 { random } else { index },
  }
}

fn main() {
  // A network that sorts every run of zeros and ones sorts anything.
  for bits in 0..1 << 16 {
    var numbers = Vec[Int].new();
    for place in 0..16 { numbers.push(bits >> place & 1); }
    numbers.sort();
    assert(numbers.is_sorted() && numbers.partition_point(|n| *n == 0) == 16 - bits.count_ones());
  }
  var state: UInt64 = 3;
  for round in 0..9 * 120 {
    let length = if round < 9 * 117 { round / 9 } else { 5 * round };
    var (wide, narrow) = (Vec[Int].new(), Vec[UInt32].new());
    for index in 0..length {
      wide.push(number(round % 9, index, length, next(&mut state)));
      narrow.push(wide[index] as UInt32);
    }
    check(wide);
    check(narrow);
  }
}

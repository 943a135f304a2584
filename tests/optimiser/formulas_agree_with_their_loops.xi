// Loops that have formulas, each beside itself with a turn that the compiler cannot see through.
use xiom.bench.black_box;

fn turn[const N: Int](marks: [N]Int) { if N > 0 { black_box(0); } }

fn sum[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var i = a;
  while i < b {
    n += i * 3 - c;
    i += 1;
    turn(marks);
  }
  n
}

fn stride[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var i = a;
  while i < b {
    n = c + n + (i << 2);
    i += 3;
    turn(marks);
  }
  n += i;
  n
}

fn downwards[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var i = b;
  while i > a {
    i -= 1;
    n -= i;
    turn(marks);
  }
  n
}

fn inclusive[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  for i in a..=b {
    n += i + c;
    turn(marks);
  }
  n
}

fn unequal[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var (i, j) = (a, c);
  while i != b {
    j += c;
    n += j;
    i += 1;
    turn(marks);
  }
  n
}

fn length[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v > 0 {
    v >>= 1;
    n += 1;
    turn(marks);
  }
  n
}

fn digits[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v > 9 {
    v /= 16;
    n += 2;
    turn(marks);
  }
  n += v;
  n
}

fn even[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c | 1 << 7;
  while v & 1 == 0 {
    v >>= 1;
    n += 1;
    turn(marks);
  }
  n ^= v;
  n
}

fn ones[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v != 0 {
    v &= v - 1;
    n += 1;
    turn(marks);
  }
  n
}

fn positive_ones[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v > 0 {
    n += a;
    v &= v - 1;
    turn(marks);
  }
  n ^= v;
  n
}

fn low_bits[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v > 0 {
    n += v & 1;
    v >>= 1;
    turn(marks);
  }
  n
}

fn tested_bits[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  while v > 0 {
    if v & 1 != 0 { n += 1; }
    v >>= 1;
    turn(marks);
  }
  n
}

fn parity[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  for _ in 0..turns {
    n ^= v & 1;
    v >>= 1;
    turn(marks);
  }
  n += v;
  n
}

fn reversed[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  for _ in 0..turns {
    n = n << 1 | v & 1;
    v >>= 1;
    turn(marks);
  }
  n ^= v;
  n
}

fn reversed_word[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  var v = c;
  for _ in 0..32 {
    n = n * 2 + (v & 1);
    v >>= 1;
    turn(marks);
  }
  n
}

fn reversed_by_index[T, const N: Int](marks: [N]Int, a: T, b: T, c: T, turns: Int) -> T {
  var n = b;
  for i in 0..turns {
    n = n << 1 | c >> i & 1;
    turn(marks);
  }
  n
}

fn compare[T](a: T, c: T, turns: Int) {
  let (plain, marked) : ([0]Int, [1]Int) = ([], [0]);
  let b = a + turns as T;
  assert(sum(plain, a, b, c, turns) == sum(marked, a, b, c, turns));
  if b < b + 3 { assert(stride(plain, a, b, c, turns) == stride(marked, a, b, c, turns)); }
  assert(downwards(plain, a, b, c, turns) == downwards(marked, a, b, c, turns));
  assert(inclusive(plain, a, b, c, turns) == inclusive(marked, a, b, c, turns));
  assert(unequal(plain, a, b, c, turns) == unequal(marked, a, b, c, turns));
  assert(length(plain, a, b, c, turns) == length(marked, a, b, c, turns));
  assert(digits(plain, a, b, c, turns) == digits(marked, a, b, c, turns));
  assert(even(plain, a, b, c, turns) == even(marked, a, b, c, turns));
  assert(ones(plain, a, b, c, turns) == ones(marked, a, b, c, turns));
  assert(positive_ones(plain, a, b, c, turns) == positive_ones(marked, a, b, c, turns));
  assert(low_bits(plain, a, b, c, turns) == low_bits(marked, a, b, c, turns));
  assert(tested_bits(plain, a, b, c, turns) == tested_bits(marked, a, b, c, turns));
  assert(parity(plain, a, b, c, turns) == parity(marked, a, b, c, turns));
  assert(reversed(plain, a, b, c, turns) == reversed(marked, a, b, c, turns));
  assert(reversed_word(plain, a, b, c, turns) == reversed_word(marked, a, b, c, turns));
  assert(reversed_by_index(plain, a, b, c, turns) == reversed_by_index(marked, a, b, c, turns));
}

fn main() {
  let edges = [
    0,
    1,
    2,
    9,
    10,
    127,
    0x1234_5678_9abc_def0,
    1 << 31,
    (1 << 31) - 40,
    1 << 32,
    1 << 62,
  ];
  var values = edges.clone();
  for edge in edges { values.extend([~edge, edge + Int.max_value() - 70]); }
  for a in values {
    for c in values {
      for turns in [0, 1, 2, 7, 31, 32, 33, 63, 64, 65, 100] {
        compare(a, c, turns);
        compare(a as UInt, c as UInt, turns);
        compare(a as Int32, c as Int32, turns);
        compare(a as UInt32, c as UInt32, turns);
        compare(a as Int16, c as Int16, turns);
        compare(a as UInt8, c as UInt8, turns);
      }
    }
  }
}

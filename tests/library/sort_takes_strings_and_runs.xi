// `sort` agrees with `sort_by` on strings that start alike and on numbers that are nearly in order,
// and keeps equal elements in order when it merges runs.
use xiom.rand;

fn word(stem: Str) -> Str {
  stem + (0..rand.random_int(0, 12)).map(|_| ["a", "b", "\0", "é"][rand.random_int(0, 3)]).join("")
}

fn check_strings(count: Int) {
  let stem = "common start".slice(0, count % 13);
  var words = (0..count).map(|_| word(stem)).collect();
  if count % 5 == 4 { words.push(stem.slice(0, 2)); }
  var expected = words.clone();
  expected.sort_by(|left, right| left.as_bytes().compare(&right.as_bytes()));
  words.sort();
  assert(words == expected);
}

/// Rising, falling and random stretches, of keys that repeat.
fn check_runs(stretches: Int) {
  var keys = Vec[Int].new();
  for _ in 0..stretches {
    let (kind, start) = (rand.random_int(0, 3), rand.random_int(0, 50));
    for step in 0..rand.random_int(0, 150) {
      keys.push([start + step / 2, start - step, start - step / 3, rand.random_int(0, 99)][kind]);
    }
  }
  var numbered = keys.iter().zip(0..keys.len()).collect();
  numbered.sort_by_key(|pair| pair.0);
  assert(numbered.is_sorted() && numbered.iter().all(|pair| keys[pair.1] == pair.0));
  assert(numbered.windows(2).all(|pair| pair[0] != pair[1]));
  keys.sort();
  assert(keys == numbered.iter().map(|pair| pair.0).collect());
}

fn check_strays(count: Int, gap: Int) {
  var numbers = (0..count).map(|n| n / 2).collect();
  for _ in 0..count / gap { numbers[rand.random_int(0, count - 1)] = rand.random_int(-9, count); }
  var expected = numbers.clone();
  expected.sort_by(|left, right| left.compare(right));
  numbers.sort();
  assert(numbers == expected);
}

fn main() {
  rand.seed_from_value(11);
  for round in 0..300 {
    check_strings(round);
    check_runs(round % 20);
    check_strays(3 * round, 2 + round % 29);
  }
}

// `BTreeMap` and `BTreeSet` agree with a sorted vector across many leaves.
use xiom.rand;

fn main() {
  rand.seed_from_value(11);
  var counts = BTreeMap[Int, Int].new();
  var members = BTreeSet[Int].new();
  assert(counts.range(&0, &9).count() == 0 && counts.to_str() == "{}");
  var model = Vec[Int].filled(3000, 0);
  for _ in 0..4000 {
    let key = rand.random_int(0, 2999);
    *counts.get_or_insert(key, 0) += 1;
    members.insert(key);
    model[key] += 1;
    assert(counts[key] == model[key]);
  }
  for _ in 0..200 {
    let (start, end) = (rand.random_int(0, 3000), rand.random_int(0, 3000));
    let keys = (start..end).filter(|key| model[*key] > 0).collect();
    assert(
      counts.range(&start, &end).collect() == keys.iter().map(|key| (key, model[key])).collect(),
    );
    assert(members.range(&start, &end).collect() == keys);
  }
  var total = 0;
  for (_, count) in counts { total += count; }
  assert(total == 4000 && counts.get_or(&-1, 7) == 7 && members.items() == counts.keys());

  var names = BTreeMap[Str, Int].new();
  for name in ["b", "a"] { names.insert(name, 1); }
  names["b"] += 1;
  var letters = BTreeSet[Char].new();
  for letter in "ba" { letters.insert(letter); }
  assert(names.to_str() == "{a: 1, b: 2}" && letters.to_str() == "{a, b}");
}

// `flat_map` and `flatten` take vectors, options, and iterators that own or borrow.
fn main() {
  let rows = [[1, 2], [], [3]];
  assert(rows.iter().flatten().collect() == [1, 2, 3]);
  assert((0..3).flat_map(|n| rows[n].iter().map(|x| x * 2)).collect() == [2, 4, 6]);
  assert((1..4).flat_map(|n| 0..n).collect() == [0, 0, 1, 0, 1, 2]);
  assert((1..3).flat_map(|i| (1..3).map(|j| i * j)).collect() == [1, 2, 2, 4]);
  assert(["ab", "", "c"].iter().flat_map(|word| word.chars()).join("-") == "a-b-c");
  assert([Some("a"), None, Some("b")].into_iter().flatten().join("") == "ab");
  assert(["1", "x", "2"].iter().flat_map(|word| word.parse_int()).sum() == 3);
  assert((1..3).flat_map(|n| n..Int.max_value()).take(3).collect() == [1, 2, 3]);
}

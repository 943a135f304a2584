// Entries, collecting into any container, and small methods under Rust's names.

fn entries() {
  var counts = Map[Str, Int].new();
  for word in ["a", "b", "a"] { *counts.entry(word).or_insert(0) += 1; }
  *counts.entry("c").or_default() += 5;
  counts.entry("a").and_modify(|count| *count *= 10).or_insert_with(|| unreachable());
  assert(*counts.entry("d").or_insert_with(|| 7) == 7);
  assert(counts.to_str() == "{a: 20, b: 1, c: 5, d: 7}");
}

fn collecting() {
  let set: Set[Int] = [3, 1, 3].iter().collect();
  let ordered: BTreeSet[Int] = [3, 1, 3].iter().collect();
  let ring: VecDeque[Int] = (1..=2).collect();
  let heap: BinaryHeap[Int] = (1..4).collect();
  assert(set.to_str() + ordered.to_str() + ring.to_str() == "{3, 1}{1, 3}[1, 2]");
  assert(heap.peek() == Some(3));
  let map: Map[Int, Char] = "ba".chars().enumerate().collect();
  let sorted: BTreeMap[Char, Int] = "ba".chars().zip(0..2).collect();
  assert(map.to_str() + sorted.to_str() == "{0: b, 1: a}{a: 1, b: 0}");
  let backwards: Str = "añb".chars().rev().collect();
  let digits: Str = (8..11).collect();
  assert(backwards == "bña" && digits == "8910");
}

fn slices() {
  var numbers = [5, 1, 4, 2, 3];
  for number in numbers.iter_mut() { *number *= 2; }
  for (index, number) in numbers.iter_mut().enumerate() { *number += index; }
  assert(numbers == [10, 3, 10, 7, 10]);
  assert(numbers.split_at(4).1.to_vec() == [10]);
  numbers.sort_unstable_by_key(|number| -*number);
  assert(
    numbers.iter().find_map(|number| if number < 9 { Some(number + 1) } else { None }) == Some(8),
  );
}

fn small_methods() {
  let nothing: Option[Int] = None;
  assert(nothing.or (Some(1)) == Some(1) && Some(1).and(Some("a")) == Some("a"));
  assert(nothing.is_none_or(|n| false) && !Some(1).is_none_or(|n| *n == 2));
  assert("x".parse_int().or ("2".parse_int()).map_or(0, |n| n + 1) == 3);
  var text = "aé";
  assert(text.pop() == Some('é') && text.pop() == Some('a') && text.pop().is_none());
  assert("--a-".trim_matches("-") == "a" && "abc".split_at(1) == ("a", "bc"));
  assert(
    (999).ilog10() == 2 && (1).is_positive() && (-1).is_negative() && (2).wrapping_pow(64) == 0,
  );
  assert((1).wrapping_shl(65) == 2 && (4).wrapping_shr(65) == 2 && INT_MIN.wrapping_rem(-1) == 0);
  assert(
    INT_MIN.wrapping_abs() == INT_MIN
      && (1).checked_shl(64).is_none()
      && (4).checked_shr(1) == Some(2),
  );
  drop(text);
}

fn main() {
  entries();
  collecting();
  slices();
  small_methods();
}

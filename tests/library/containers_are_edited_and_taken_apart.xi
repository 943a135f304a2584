// With elements that own memory, so that the checking heap sees each move.
use xiom.collections;

fn words(text: Str) -> Vec[Str] { text.split_whitespace().iter().map(|word| word + "").collect() }

fn vectors() {
  var rows = [[1]];
  rows.resize_with(3, || [2]);
  rows.retain_mut(|row| {
    row.push(0);
    row[0] == 2
  });
  assert(rows == [[2, 0], [2, 0]] && rows.concat() == [2, 0, 2, 0]);
  rows.resize_with(1, || []);
  assert(rows.repeat(2) == [[2, 0], [2, 0]] && rows.repeat(0).is_empty());
  assert(rows.splice(0, 1, [[5], [6]]) == [[2, 0]] && rows == [[5], [6]]);
  assert(rows.drain(1, 2) == [[6]] && words("a b c").concat() == "abc");
  var names = words("a b cc dd e");
  names.dedup_by_key(|name| name.len());
  assert(names == ["a", "cc", "e"]);
  var rising = [1, 2, 3, 4, 5, 6];
  rising.dedup_by(|next, kept| *next < *kept + 2);
  assert(rising == [1, 3, 5] && rising.chunks_exact(2).count() == 1);
  assert(rising.binary_search_by_key(&6, |number| 2 * *number) == Ok(1));
  assert(rising.binary_search_by_key(&7, |number| 2 * *number) == Err(2));
  assert(names.split_first() is Some((first, rest)) && *first == "a" && rest.len() == 2);
  assert(names.split_last() is Some((last, rest)) && *last == "e" && rest[1] == "cc");
  assert(Vec[Int].new().split_first().is_none() && Vec[Int].new().split_last().is_none());
}

fn hashed() {
  var map = Map[Str, Vec[Int]].new();
  for number in 0..1000 { map.insert(number.to_str(), [number]); }
  map.retain(|key, value| value[0] % 250 == 0);
  assert(map.keys() == ["0", "250", "500", "750"] && map["500"] == [500] && !map.contains("1"));
  for value in map.values_mut() { value.push(1); }
  for (key, value) in map.iter_mut() { value.push(key.len()); }
  assert(map.remove_entry("250") == Some(("250", [250, 1, 3])) && map.remove_entry("1").is_none());
  assert(map.clone().into_keys().join("+") == "0+500+750");
  assert(map.clone().into_values().last() == Some([750, 1, 3]));
  assert(map.clone().into_iter().next() == Some(("0", [0, 1, 1])));
  assert(map.drain().len() == 3 && map.is_empty() && map.drain().is_empty());
  var set = Set[Str].with_capacity(4);
  set.extend(&words("a bb c d"));
  set.retain(|member| member.len() == 1);
  assert(set.take("c") == Some("c") && set.take("c").is_none());
  assert(set.clone().into_iter().join("") == "ad" && set.drain() == ["a", "d"] && set.is_empty());
}

fn ordered() {
  var map = BTreeMap[Int, Vec[Int]].new();
  for number in 0..1000 { map.entry(number % 500).or_default().push(number); }
  for (key, value) in &mut map { value.push(*key); }
  for (key, value) in map.iter_mut() { value.push(-*key); }
  for value in map.values_mut() { value.remove(0); }
  assert(map.iter().all(|(key, value)| value == [key + 500, key, -key]));
  map.retain(|key, _| *key % 200 == 1);
  var other = BTreeMap[Int, Vec[Int]].new();
  other.entry(0).and_modify(|value| value.clear()).or_insert_with(|| [7]);
  map.extend(&other);
  assert(map.first_key_value() == Some((0, [7])) && map.last_key_value().unwrap().0 == 401);
  assert(map.into_iter().map(|(key, _)| key).collect() == [0, 1, 201, 401]);
  var (odd, small) = (BTreeSet[Int].new(), BTreeSet[Int].new());
  odd.extend([5, 4, 3, 1]);
  odd.retain(|number| *number != 4);
  small.extend([2, 1]);
  assert(odd.union(&small).to_vec() == [1, 2, 3, 5] && odd.intersection(&small).to_vec() == [1]);
  assert(odd.difference(&small).is_subset(&odd) && !small.is_subset(&odd));
  assert(odd.difference(&small).into_iter().collect() == [3, 5]);
}

fn queues() {
  var ring: VecDeque[Str] = words("c d e").into_iter().collect();
  ring.push_front("a");
  ring.insert(1, "b");
  ring.insert(5, "f");
  assert(ring.remove(2) == Some("c") && ring.remove(5).is_none() && ring.remove(-1).is_none());
  ring.swap(0, 4);
  ring.swap(1, 1);
  *ring.front_mut().unwrap() += "<";
  *ring.back_mut().unwrap() += ">";
  assert(ring.iter().join("") == "f<bdea>");
  ring.rotate_left(4);
  ring.rotate_right(7);
  assert(ring.iter().join("") == "dea>f<b");
  ring.retain(|item| item.len() == 1);
  var more = ring.clone();
  for item in more.iter_mut() { *item = item.to_uppercase(); }
  ring.append(&mut more);
  ring.truncate(5);
  more.rotate_left(1);
  assert(more.is_empty() && ring != more && ring.into_iter().join("") == "debDE");
  var heap = BinaryHeap[Str].with_capacity(2);
  heap.extend(&words("b c a"));
  assert(heap.iter().count() == 3 && heap.peek() == Some("c") && heap.into_vec()[0] == "c");
}

fn writable_parts() {
  var numbers = [1, 2, 3, 4, 5];
  let (low, high) = numbers.split_at_mut(2);
  low[0] = high[2];
  high[0] = low[1];
  assert(numbers == [5, 2, 2, 4, 5]);
  for pair in numbers.chunks_mut(2) { pair.reverse(); }
  assert(numbers == [2, 5, 4, 2, 5]);
  var rest = numbers.iter_mut();
  rest.next();
  for (step, number) in rest.rev().enumerate() { *number = step; }
  assert(numbers == [2, 3, 2, 1, 0]);
}

fn main() {
  vectors();
  writable_parts();
  hashed();
  ordered();
  queues();
}

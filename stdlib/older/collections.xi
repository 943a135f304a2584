// Older free functions of `xiom.collections`.
module xiom.older.collections

use xiom.collections.ordered.BTreeMap;
use xiom.iter;
use xiom.methods;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Turns the order round.
pub fn vec_reverse[T](items: &mut Vec[T])
  ensures: items.len() == items.len()@pre
{
  items.reverse();
}

/// Sorts into ascending order.
pub fn vec_sort_asc[T](items: &mut Vec[T])
  ensures: items.len() == items.len()@pre
{
  items.sort();
}

/// Sorts into descending order.
pub fn vec_sort_desc[T](items: &mut Vec[T])
  ensures: items.len() == items.len()@pre
{
  items.sort_by(|left, right| right.compare(left));
}

/// Sorts by `compare`.
pub fn vec_sort_by[T](items: &mut Vec[T], compare: impl fn(&T, &T) -> Int)
  ensures: items.len() == items.len()@pre
{
  items.sort_by(compare);
}

/// Removes each element that equals the one before it.
pub fn vec_dedup[T](items: &mut Vec[T])
  ensures: items.len() <= items.len()@pre && items.is_empty() == items.is_empty()@pre
{
  items.dedup();
}

/// Replaces every element with a copy of `value`.
pub fn vec_fill[T](items: &mut Vec[T], value: T)
  ensures: items.len() == items.len()@pre
{
  items.fill(value);
}

/// Removes every element that equals `value`.
pub fn vec_remove_all[T](items: &mut Vec[T], value: T)
  ensures: items.len() <= items.len()@pre
{
  items.retain(|item| *item != value);
}

/// Moves the first `count` elements to the end.
pub fn vec_rotate_left[T](items: &mut Vec[T], count: Int)
  ensures: items.len() == items.len()@pre
{
  items.rotate_left(count);
}

/// Exchanges two elements.
pub fn vec_swap_elems[T](items: &mut Vec[T], first: Int, second: Int)
  ensures: first >= 0 && first < items.len() && second >= 0 && second < items.len()
{
  items.swap(first, second);
}

/// Keeps only the elements that pass `test`, and gives how many went.
pub fn vec_retain[T](items: &mut Vec[T], test: impl fn(&T) -> Bool) -> Int
  ensures: result == items.len()@pre - items.len()
{
  let before = items.len();
  items.retain(test);
  before - items.len()
}

/// Whether some element equals `value`.
pub fn vec_contains[T](items: &Vec[T], value: T) -> Bool
  ensures: result => !items.is_empty()
{
  items.contains(&value)
}

/// Where the elements that equal `value` are.
pub fn vec_find_all[T](items: &Vec[T], value: T) -> Vec[Int]
  ensures: result.len() <= items.len() && result.is_sorted()
{
  (0..items.len()).filter(|index| items[*index] == value).collect()
}

/// A copy of the element at `index`, or else `fallback`.
pub fn vec_get_or[T](items: &Vec[T], index: Int, fallback: T) -> T
  ensures: Sample.of(&result) == if items.get_ref(index) is Some(item) {
    Sample.of[T](item)
  } else {
    Sample.of(&fallback)@pre
  }
{
  items.get(index).unwrap_or(fallback)
}

/// A copy of the least element.
pub fn vec_min[T](items: &Vec[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().min()
}

/// A copy of the greatest element.
pub fn vec_max[T](items: &Vec[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().max()
}

/// Whether no element is less than the one before it.
pub fn vec_is_sorted[T](items: &Vec[T]) -> Bool
  ensures: items.len() < 2 => result
{
  items.is_sorted()
}

/// Whether there are no elements.
pub fn vec_is_empty[T](items: &Vec[T]) -> Bool
  ensures: result == items.first_ref().is_none()
{
  items.is_empty()
}

/// The strings, with `separator` between them.
pub fn vec_str_join(items: &Vec[Str], separator: Str) -> Str
  ensures: items.len() > 1 => result.contains(separator)
{
  items.join(separator)
}

/// Whether some element passes `test`.
pub fn vec_any[T](items: &Vec[T], test: impl fn(&T) -> Bool) -> Bool
  ensures: result => !items.is_empty()
{
  items.iter().any(test)
}

/// Whether every element passes `test`.
pub fn vec_all[T](items: &Vec[T], test: impl fn(&T) -> Bool) -> Bool
  ensures: items.is_empty() => result
{
  items.iter().all(test)
}

/// How many elements pass `test`.
pub fn vec_count_if[T](items: &Vec[T], test: impl fn(&T) -> Bool) -> Int
  ensures: result >= 0 && result <= items.len()
{
  items.iter().filter(test).count()
}

/// The sum.
pub fn vec_sum(numbers: &Vec[Int]) -> Int
  ensures: numbers.is_empty() => result == 0
{
  numbers.iter().sum()
}

/// The product.
pub fn vec_product(numbers: &Vec[Int]) -> Int
  ensures: numbers.contains(&0) => result == 0
{
  numbers.iter().product()
}

/// The mean, rounded toward zero, and 0 for no numbers.
pub fn vec_avg(numbers: &Vec[Int]) -> Int
  ensures: numbers.is_empty() => result == 0
{
  (numbers.iter().map(|number| number as Int128).sum() / numbers.len().max(1) as Int128) as Int
}

/// The sum of the products of pairs, if the lengths are equal.
pub fn vec_dot(first: &Vec[Int], second: &Vec[Int]) -> Option[Int]
  ensures: result.is_some() == (first.len() == second.len())
{
  if first.len() != second.len() { return None; }
  Some((0..first.len()).map(|index| first[index] * second[index]).sum())
}

/// One number from each in turn, until either ends.
pub fn vec_zip_int(first: &Vec[Int], second: &Vec[Int]) -> Vec[Int]
  ensures: result.len() == 2 * first.len().min(second.len())
{
  (0..first.len().min(second.len())).flat_map(|index| [first[index], second[index]]).collect()
}

/// The sum up to each place.
pub fn vec_cumsum(numbers: &Vec[Int]) -> Vec[Int]
  ensures: result.len() == numbers.len()
{
  var sums = numbers.clone();
  for index in 1..sums.len() { sums[index] += sums[index - 1]; }
  sums
}

/// The distinct numbers, in ascending order.
pub fn vec_frequency_keys(numbers: &Vec[Int]) -> Vec[Int]
  ensures: result.is_sorted() && result.len() <= numbers.len()
{
  frequencies(numbers).keys()
}

/// How often each of `vec_frequency_keys` occurs.
pub fn vec_frequency_counts(numbers: &Vec[Int]) -> Vec[Int]
  ensures: result.iter().sum() == numbers.len()
{
  frequencies(numbers).values()
}

fn frequencies(numbers: &Vec[Int]) -> BTreeMap[Int, Int] {
  var counts = BTreeMap[Int, Int].new();
  for number in numbers { counts.insert(number, counts.get(&number).unwrap_or(0) + 1); }
  counts
}

/// The numbers at places 0, 2, 4 and so on.
pub fn vec_unzip_evens(numbers: &Vec[Int]) -> Vec[Int]
  ensures: result.len() == (numbers.len() + 1) / 2
{
  numbers.iter().step_by(2).collect()
}

/// The numbers at places 1, 3, 5 and so on.
pub fn vec_unzip_odds(numbers: &Vec[Int]) -> Vec[Int]
  ensures: result.len() == numbers.len() / 2
{
  numbers.iter().skip(1).step_by(2).collect()
}

/// The greatest of every `size` neighbours.
pub fn vec_window_max(numbers: &Vec[Int], size: Int) -> Vec[Int]
  ensures: result.len() <= numbers.len()
{
  if size <= 0 { [] } else { numbers.windows(size).filter_map(|run| run.iter().max()).collect() }
}

/// The least of every `size` neighbours.
pub fn vec_window_min(numbers: &Vec[Int], size: Int) -> Vec[Int]
  ensures: result.len() <= numbers.len()
{
  if size <= 0 { [] } else { numbers.windows(size).filter_map(|run| run.iter().min()).collect() }
}

/// The first `count` numbers.
pub fn vec_left(numbers: &Vec[Int], count: Int) -> Vec[Int]
  ensures: count >= 0 => result.len() == count.min(numbers.len())
{
  numbers.iter().take(count).collect()
}

/// The numbers after the first `count`.
pub fn vec_right(numbers: &Vec[Int], count: Int) -> Vec[Int]
  ensures: count >= 0 => result.len() == (numbers.len() - count).max(0)
{
  numbers.iter().skip(count).collect()
}

/// The middle number, or the lower of the two.
pub fn vec_median(numbers: &Vec[Int]) -> Option[Int]
  ensures: result is Some(median) => numbers.contains(&median)
  ensures: result.is_none() == numbers.is_empty()
{
  vec_percentile(numbers, 50)
}

/// The number `percent` of the way through the sorted order, or the lower of the two.
pub fn vec_percentile(numbers: &Vec[Int], percent: Int) -> Option[Int]
  ensures: result is Some(found) => numbers.contains(&found)
{
  if percent < 0 || percent > 100 { return None; }
  var sorted = numbers.clone();
  sorted.sort();
  sorted.get((sorted.len() - 1) * percent / 100)
}

/// The number of entries.
pub fn map_len[K, V](map: &Map[K, V]) -> Int
  ensures: result >= 0 && result <= map.capacity()
{
  map.len()
}

/// Whether `key` has a value.
pub fn map_contains_key[K, V](map: &Map[K, V], key: &K) -> Bool
  ensures: result => !map.is_empty()
{
  map.contains_key(key)
}

/// A copy of the value of `key`, or else `fallback`.
pub fn map_get_or[K, V](map: &Map[K, V], key: &K, fallback: V) -> V
  ensures: Sample.under(map, key, Some(Sample.of(&fallback)))@pre is Some(expected)
    => Sample.of(&result) == expected
{
  map.get_or(key, fallback)
}

/// Takes out the value of `key`.
pub fn map_remove_key[K, V](map: &mut Map[K, V], key: &K) -> Option[V]
  ensures: map.len() == map.len()@pre - result.is_some() as Int
{
  map.remove(key)
}

/// Sets the value of `key`, unless it has one. True if it did.
pub fn map_insert_if_absent[K, V](map: &mut Map[K, V], key: K, value: V) -> Bool
  ensures: map.len() == map.len()@pre + result as Int
{
  let before = map.len();
  map.get_or_insert(key, value);
  map.len() > before
}

/// Removes every entry.
pub fn map_clear[K, V](map: &mut Map[K, V])
  ensures: map.is_empty()
{
  map.clear();
}

/// The entries of both. Where both have a key, `second` gives its value.
pub fn map_merge[K, V](first: &Map[K, V], second: &Map[K, V]) -> Map[K, V]
  ensures: result.len() >= first.len().max(second.len())
{
  var merged = first.clone();
  merged.extend(second);
  merged
}

/// Adds `value`.
pub fn set_insert[T](set: &mut Set[T], value: T)
  ensures: !set.is_empty() && set.len() <= set.len()@pre + 1
{
  set.insert(value);
}

/// Takes `value` out.
pub fn set_remove[T](set: &mut Set[T], value: &T)
  ensures: Sample.of(value) is Sample.Hidden || !set.contains(value)
{
  set.remove(value);
}

/// Whether `value` is a member.
pub fn set_contains[T](set: &Set[T], value: &T) -> Bool
  ensures: result => !set.is_empty()
{
  set.contains(value)
}

/// The members of either set.
pub fn set_union[T](first: &Set[T], second: &Set[T]) -> Set[T]
  ensures: result.len() >= first.len().max(second.len())
{
  first.union(second)
}

/// The members of both sets.
pub fn set_intersection[T](first: &Set[T], second: &Set[T]) -> Set[T]
  ensures: result.len() <= first.len().min(second.len())
{
  first.intersection(second)
}

/// The members of `first` that `second` lacks.
pub fn set_difference[T](first: &Set[T], second: &Set[T]) -> Set[T]
  ensures: result.len() <= first.len() && result.len() >= first.len() - second.len()
{
  first.difference(second)
}

/// Whether `whole` has every member of `part`.
pub fn set_is_subset[T](part: &Set[T], whole: &Set[T]) -> Bool
  ensures: result => part.len() <= whole.len()
{
  part.is_subset(whole)
}

/// The number of members.
pub fn set_len[T](set: &Set[T]) -> Int
  ensures: result >= 0
{
  set.len()
}

/// Whether there are no members.
pub fn set_is_empty[T](set: &Set[T]) -> Bool
  ensures: result == (set.len() == 0)
{
  set.is_empty()
}

/// Copies of the members, in order.
pub fn set_to_vec[T](set: &Set[T]) -> Vec[T]
  ensures: result.len() == set.len()
{
  set.to_vec()
}

/// A set of copies of the elements.
pub fn set_from_vec[T](items: &Vec[T]) -> Set[T]
  ensures: result.len() <= items.len()
{
  var set = Set[T].new();
  for item in items { set.insert(item.clone()); }
  set
}

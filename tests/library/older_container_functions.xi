// The free functions of `collections`, `core`, `cmp` and `array`.
use xiom.array;
use xiom.cmp;
use xiom.cmp.Ordering;
use xiom.collections;
use xiom.core;
use xiom.io;

fn vectors() {
  var numbers = [3, 1, 2, 2, 5];
  io.println(vec_cumsum(&numbers));
  io.println([vec_sum(&numbers), vec_product(&numbers), vec_avg(&numbers)]);
  io.println([vec_min(&numbers), vec_max(&numbers), vec_median(&numbers), vec_dot(&numbers, &[1])]);
  io.println([vec_frequency_keys(&numbers), vec_frequency_counts(&numbers), vec_find_all(&numbers, 2)]);
  io.println([vec_window_max(&numbers, 2), vec_window_min(&numbers, 4), vec_zip_int(&numbers, &[0])]);
  io.println([vec_left(&numbers, 2), vec_right(&numbers, 4), vec_unzip_odds(&numbers)]);
  assert(vec_any(&numbers, |n| *n == 5) && vec_all(&numbers, |n| *n > 0));
  assert(vec_count_if(&numbers, |n| *n == 2) == 2 && vec_get_or(&numbers, 9, -1) == -1);
  vec_sort_desc(&mut numbers);
  vec_dedup(&mut numbers);
  vec_rotate_left(&mut numbers, 1);
  vec_remove_all(&mut numbers, 2);
  assert(vec_retain(&mut numbers, |n| *n < 5) == 1);
  io.println(numbers);
}

fn maps_and_sets() {
  var first = Map[Str, Int].new();
  assert(map_insert_if_absent(&mut first, "a", 1) && !map_insert_if_absent(&mut first, "a", 2));
  var second = HashMap[Str, Int].new();
  second.insert("b", 3);
  second.insert("a", 4);
  io.println(map_merge(&first, &second));
  second.retain(|key, value| *value > 3);
  assert(second.count() == 1 && second["a"] == 4);
  let odd = set_from_vec(&[1, 3, 5]);
  let small = set_from_vec(&[1, 2, 3]);
  io.println([odd.union(&small), odd.intersection(&small), odd.symmetric_difference(&small)]);
  assert(set_is_subset(&set_difference(&odd, &small), &odd) && !odd.is_disjoint(&small));
  var queue = Queue[Int].new();
  var stack = Stack[Int].new();
  for n in 1..=3 { queue.enqueue(n); stack.push(n); }
  io.println([queue.dequeue(), queue.peek(), stack.pop(), stack.peek()]);
}

fn arrays() {
  var fixed: [4]Int = [4, 1, 3, 2];
  array.sort_by(&mut fixed, |left, right| Ordering.of(right.compare(left)));
  array.rotate_right(&mut fixed, 5);
  let texts = array.map(fixed, |n| n.to_str() + "!");
  io.println(texts.join(" ") + " " + array.zip(fixed, texts)[1].1);
  array.sort(&mut fixed);
  assert(array.binary_search(&fixed, &3) == Ok(2) && array.array_sum(&fixed) == 10);
  assert(array.fold(&fixed, 1, |product, n| product * n) == 24 && *array.each_ref(&fixed)[3] == 4);
  assert(core.max_slice(&fixed) == Some(4) && core.is_sorted(&fixed));
}

fn main() {
  vectors();
  maps_and_sets();
  arrays();
  io.println([cmp.median3(3, 1, 2), cmp.median3(1, 5, 9), cmp.max3(1, 9, 2), cmp.clamp(7, 0, 5)]);
  var lent = Cow.Borrowed([1]);
  lent.to_mut().push(2);
  assert(lent.is_owned() && lent.into_owned().len() == 2);
  io.println(core.to_string(core.INT_MIN));
}

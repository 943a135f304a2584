// flags: --check-heap
// One example of each small method of the containers, on elements that own memory.
use xiom.array;
use xiom.collections;
use xiom.core;
use xiom.iter;
use xiom.mem;

fn words() -> Vec[Str] { ["pear", "fig", "banana"].iter().map(|word| word + "!").collect() }

fn slices() {
  var items = words();
  *items.first_mut().unwrap() = "a";
  *items.last_mut().unwrap() = "ccc";
  *items.get_mut(1).unwrap() = "b";
  items.set(1, "bb");
  assert(items.ends_with(["bb", "ccc"]));
  assert(items.windows(2).map(|pair| pair.join("")).collect() == ["abb", "bbccc"]);
  assert(items.chunks(2).map(|pair| pair.join("")).collect() == ["abb", "ccc"]);
  assert(items.windows(2).len() == 2 && items.windows(4).len() == 0 && items.chunks(2).len() == 2);
  assert(items.chunks(Int.max_value()).count() == 1 && items.windows(4).count() == 0);
  assert(items.binary_search_by(|item| item.len() - 2) == Ok(1) && items.none(|item| item == ""));
  items.sort_by_key(|item| -item.len());
  items.slice_mut(0, 2).sort_unstable();
  assert(items == ["bb", "ccc", "a"] && items < ["c"] && items.hash() == items.clone().hash());
  items.sort_unstable_by(|left, right| right.compare(left));
  items.slice_mut(1, 3).copy_from_slice(words().slice(0, 2));
  items.extend_from_slice(&iter.repeat_n("z", 2));
  items.extend(["x", "y"]);
  assert(items.drain(5, 7) == ["x", "y"] && items.cap() >= 7);
  items.shrink_to_fit();
  assert(items.join("") == "cccpear!fig!zz" && items.capacity() == 5);
  assert(items.as_ptr() == items.as_mut_ptr() && mem.take(&mut items).len() == 5 && items.is_empty());
}

fn older_slices() {
  var items = words();
  vec_sort_asc(&mut items);
  vec_reverse(&mut items);
  vec_swap_elems(&mut items, 0, 1);
  assert(items == ["fig!", "pear!", "banana!"] && vec_contains(&items, "fig!") && !vec_is_sorted(&items));
  vec_sort_by(&mut items, |left, right| left.compare(right));
  assert(core.slice_first(&items) == core.min_slice(&items) && core.slice_get(&items, 3).is_none());
  vec_fill(&mut items, "x");
  assert(core.all(&items, |item| item == "x") && core.none(&items, |item| item == "y") && core.contains(&items, "x"));
  assert(core.slice_len(&items) == 3 && !core.slice_is_empty(&items) && !vec_is_empty(&core.slice_to_vec(&items)));
}

fn arrays() {
  var fixed: [3]Int;
  array.fill(&mut fixed, 7);
  *array.get_mut(&mut fixed, 0).unwrap() = 1;
  *array.each_mut(&mut fixed)[1] = 2;
  array.swap(&mut fixed, 0, 2);
  array.reverse(&mut fixed);
  assert(array.is_sorted_by(&fixed, |left, right| Ordering.of(*left - *right)));
  array.rotate_left(&mut fixed, 1);
  array.as_mut_slice(&mut fixed).set(0, 1);
  assert(array.array_equal(array.as_slice(&fixed), [1, 7, 1]) && array.len(&fixed) == 3 && !array.is_empty(&fixed));
  assert([array.first(&fixed), array.last(&fixed), array.array_min(&fixed), array.array_find(&fixed, 7)].all(|n| n == Some(1)));
  assert(array.get(&fixed, 1) == array.array_max(&fixed) && array.array_count(&fixed, 1) == 2 && array.contains(&fixed, &7));
}

fn hashed() {
  var map = Map[Str, Vec[Str]].default();
  map.insert("all", words());
  map["all"].pop();
  for (key, list) in &mut map { list[0] = key + "!"; }
  assert(map["all"][0] == "all!");
  assert(map.contains(&"all") && map.entries()[0].1.len() == 2 && map.hash() == map.clone().hash());
  assert(map_len(&map) == 1 && map_contains_key(&map, &"all") && map_get_or(&map, &"no", []).is_empty());
  assert(map_remove_key(&mut map, &"all").is_some());
  map.insert("again", words());
  map_clear(&mut map);
  var set = Set[Str].default();
  for word in words() { set_insert(&mut set, word); }
  set.extend(["fig!"]);
  let whole = set.clone();
  set_remove(&mut set, &"fig!");
  set.retain(|word| word.len() < 6);
  assert(whole.is_superset(&set) && set.iter().collect() == ["pear!"] && set.items() == set.entries());
  assert(set_union(&set, &whole) == whole && set_to_vec(&set_intersection(&whole, &set)) == ["pear!"]);
  assert(set_contains(&set, &"pear!") && set_len(&set) == 1);
  set.clear();
  assert(set_is_empty(&set) && map.is_empty());
}

fn ordered() {
  var tree = BTreeMap[Str, Int].default();
  var set = BTreeSet[Str].default();
  for word in words() {
    tree.insert(word, word.len());
    set.insert(word);
  }
  let before = tree.clone();
  assert(before == tree && before.hash() == tree.hash());
  *tree.get_mut(&"pear!").unwrap() += 1;
  assert(before < tree && tree.last_entry() == Some(("pear!", 6)) && tree.pop_first() == Some(("banana!", 7)));
  for (word, length) in tree { assert(tree.contains_key(&word) && tree.len() == 2); }
  assert(set.first() == Some("banana!") && set.last() == set.pop_last() && set.pop_first().is_some());
  assert(set.contains(&"fig!") && set.len() == 1 && set.remove(&"fig!") && set.is_empty());
  tree.clear();
  set.clear();
  assert(tree.is_empty());
}

fn queues() {
  var ring = VecDeque[Str].default();
  var heap = BinaryHeap[Str].new();
  var stack = Stack[Str].new();
  for word in words() {
    ring.push_front(word);
    heap.push(word);
    stack.push(word);
  }
  assert(*ring.peek_ref().unwrap() == "banana!" && *ring.back_ref().unwrap() == "pear!");
  assert(*stack.peek_ref().unwrap() == "banana!" && *words().first_ref().unwrap() == "pear!");
  var seen = "";
  for word in &mut ring { word += " "; }
  for word in ring { seen += word; }
  assert(seen == "banana! fig! pear! " && VecDeque[Str].new() < ring && ring.hash() == ring.clone().hash());
  assert(heap.peek() == Some(*heap.peek_ref().unwrap()) && heap.len() == stack.len());
  ring.clear();
  heap.clear();
  stack.clear();
  assert(ring.is_empty() && heap.is_empty() && stack.is_empty());
}

fn boxes() {
  var first = Box[Str].default();
  *first.as_mut() += "b";
  let second = Box.new("c");
  assert(*first.get() == "b" && *second.as_ref() == "c" && first < second && first.hash() == "b".hash());
  assert(first.as_mut_ptr() != second.as_ptr());
}

fn main() {
  slices();
  older_slices();
  arrays();
  hashed();
  ordered();
  queues();
  boxes();
}

// A ring, a heap and an ordered map behave as plain vectors do, under seeded operations.
use xiom.cmp.Reverse;
use xiom.collections.BTreeMap;
use xiom.collections.BTreeSet;
use xiom.collections.BinaryHeap;
use xiom.collections.VecDeque;
use xiom.io;

var state: UInt64 = 3;

fn next(limit: Int) -> Int {
  state = state * 6364136223846793005 + 1442695040888963407;
  (state >> 33) as Int % limit
}

fn check_ring() {
  var ring = VecDeque[Str].with_capacity(3);
  var model = Vec[Str].new();
  for step in 0..5000 {
    let text = step.to_str();
    match next(5) {
      0 => { ring.push_front(text); model.insert(0, text); }
      1 | 2 => { ring.push_back(text); model.push(text); }
      3 => assert(ring.pop_front() == model.remove(0)),
      _ => assert(ring.pop_back() == model.pop()),
    }
    assert(ring.front() == model.first() && ring.back() == model.last());
  }
  ring[1] = "changed";
  model[1] = "changed";
  assert(ring.to_vec() == model && ring.contains(&"changed") && ring == ring.clone());
}

fn check_heap() {
  var heap = BinaryHeap[Reverse[Int]].new();
  var model = Vec[Int].new();
  for _ in 0..3000 {
    if next(3) > 0 {
      let number = next(500);
      heap.push(Reverse.new(number));
      model.push(number);
      model.sort();
    } else {
      assert(heap.pop().map(|least| least.value) == model.remove(0));
    }
  }
  assert(heap.into_sorted_vec().len() == model.len());
}

fn check_ordered() {
  var tree = BTreeMap[Int, Str].new();
  var model = Map[Int, Str].new();
  for step in 0..20000 {
    let key = next(3000);
    if next(100) < (if step < 12000 { 20 } else { 90 }) {
      assert(tree.remove(&key) == model.remove(&key));
    } elif next(8) == 0 {
      assert(*tree.get_or_insert(key, "new") == *model.get_or_insert(key, "new"));
    } elif next(50) == 0 && !model.is_empty() {
      let (least, most) = (model.keys().iter().min().unwrap(), model.keys().iter().max().unwrap());
      assert(tree.first_entry().unwrap().0 == least && tree.last_entry().unwrap().0 == most);
      let inside = model.keys().iter().filter(|each| *each >= key && *each < key + 200).count();
      assert(tree.range(&key, &(key + 200)).count() == inside);
      let (end, value) = (if next(2) == 0 { tree.pop_first() } else { tree.pop_last() }).unwrap();
      assert((end == least || end == most) && model.remove(&end) == Some(value));
    } else {
      assert(tree.insert(key, step.to_str()) == model.get(&key));
      model.insert(key, step.to_str());
    }
  }
  var pairs = model.iter().collect();
  pairs.sort();
  assert(tree.entries() == pairs && tree.first_entry() == pairs.first());
  assert(tree.pop_last() == pairs.pop() && tree.values().len() == pairs.len());
}

fn main() {
  check_ring();
  check_heap();
  check_ordered();
  var names = BTreeSet[Str].new();
  for name in ["pear", "fig", "pear", "apple"] { names.insert(name); }
  for name in names { io.println(name); }
}

// Containers, sorting and arithmetic.
module container_workloads

use timing.*;
use xiom.bench.black_box;
use xiom.rand;
use xiom.rc.Rc;

fn rounds(size: Int, round: Int) -> Range { round * size..(round + 1) * size }

fn map_of_integers(size: Int, round: Int) -> Int {
  var map = Map[Int, Int].new();
  for key in rounds(size, 2 * round).map(scramble) { map.insert(key, key & 7); }
  var sum = 0;
  for key in rounds(2 * size, round).map(scramble) { sum += map.get_or(&key, 1); }
  for key in rounds(size / 2, 4 * round).map(scramble) { map.remove(&key); }
  sum + map.len()
}

fn map_of_words(text: Str) -> Int {
  var counts = Map[Str, Int].new();
  for word in text.split(" ") { *counts.get_or_insert(word, 0) += 1; }
  counts.len()
}

fn ordered_map(size: Int, round: Int) -> Int {
  var map = BTreeMap[Int, Int].new();
  for key in rounds(size, 2 * round).map(scramble) { map.insert(key, key & 7); }
  var sum = 0;
  for key in rounds(2 * size, round).map(scramble) { sum += map.get(&key).unwrap_or(1); }
  for key in rounds(size / 2, 4 * round).map(scramble) { map.remove(&key); }
  for (_, value) in map { sum += value; }
  sum
}

fn heap(size: Int, round: Int) -> Int {
  var heap = BinaryHeap[Int].new();
  for number in rounds(size, round).map(scramble) { heap.push(number); }
  var sum = 0;
  while let Some(number) = heap.pop() { sum = (sum >> 1) + number; }
  sum
}

fn deque(size: Int) -> Int {
  var queue = VecDeque[Int].new();
  var sum = 0;
  for n in 0..size {
    queue.push_back(n);
    queue.push_back(sum & 255);
    sum += queue.pop_front().unwrap();
  }
  sum + queue.len()
}

fn middle[T](items: Vec[T]) -> T {
  items.sort();
  items[items.len() / 2]
}

fn sort_records(text: Str, round: Int) -> Int {
  var records = text.split(" ").into_iter().zip(rounds(text.len(), round).map(scramble)).collect();
  records.sort_by(|left, right| left.1.compare(&right.1));
  records[records.len() / 2].1
}

fn shared_cells(size: Int) -> Int {
  let cells = (0..size).map(|n| Rc.new(n)).collect();
  var sum = 0;
  for cell in black_box(cells.clone()) { sum += *cell; }
  sum
}

fn shuffle(size: Int) -> Int {
  var items = (0..size).collect();
  rand.shuffle(&mut items);
  items.iter().sum()
}

fn rounded(number: Int) -> Int {
  let value = number as Float64 / 1024.0;
  (value.floor() + value.sqrt().round() + value.sin().ceil()) as Int
}

pub fn run(name: Str, size: Int) {
  match name {
    "collections/map-integers" => measure(|round| map_of_integers(size, round)),
    "collections/map-words" => on_words(size, |text, _| map_of_words(text)),
    "collections/ordered-map" => measure(|round| ordered_map(size, round)),
    "collections/heap" => measure(|round| heap(size, round)),
    "collections/deque" => measure(|_| deque(black_box(size))),
    "sort/integers" => measure(|round| middle(rounds(size, round).map(scramble).collect())),
    "sort/repeated" => measure(|_| middle(rounds(size, 0).map(scramble).collect())),
    "sort/descending" => measure(|round| middle((0..size).map(|n| size + round - n).collect())),
    "sort/words" => on_words(size, |text, _| middle(text.split(" ")).len()),
    "sort/records" => on_words(size, sort_records),
    "iter/chain" => measure(|round| {
      rounds(size, round).map(scramble).skip(3).filter(|n| *n % 3 == 0).map(|n| n / 2).sum()
    }),
    "rc/clone" => measure(|_| shared_cells(size)),
    "rand/shuffle" => measure(|_| shuffle(size)),
    "math/rounding" => measure(|round| rounds(size, round).map(scramble).map(rounded).sum()),
    _ => panic("no workload is called " + name),
  }
}

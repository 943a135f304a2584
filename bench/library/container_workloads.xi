// Containers, sorting and arithmetic.
module container_workloads

use timing.*;
use xiom.alloc;
use xiom.array;
use xiom.bench.black_box;
use xiom.bench.run_bench_n;
use xiom.cell.RefCell;
use xiom.cmp;
use xiom.core;
use xiom.ffi;
use xiom.mem;
use xiom.num;
use xiom.ptr;
use xiom.rand;
use xiom.rc.Rc;
use xiom.test;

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

/// Keys that differ only in high bits, of which a window of `size` is kept.
fn map_window(size: Int) -> Int {
  var map = Map[Int, Int].new();
  var sum = 0;
  for n in 0..4 * size {
    map.insert(n << 32, n);
    sum += map.remove(&(n - size << 32)).unwrap_or(0);
  }
  sum
}

fn map_of_pairs(size: Int, round: Int) -> Int {
  var counts = Map[(Int, Int), Int].new();
  for n in rounds(size, round).map(scramble) {
    *counts.get_or_insert((n & 63, n % size >> 6), 0) += 1;
  }
  counts.len()
}

/// Long strings that start alike.
fn paths(size: Int) -> Vec[Str] {
  rounds(size, 0).map(|n| "/usr/share/documents/" + scramble(n).to_str() + ".txt").collect()
}

fn set_of_paths(names: &Vec[Str]) -> Int {
  var set = Set[Str].new();
  for name in names { set.insert(name); }
  names.iter().filter(|name| set.contains(name)).count()
}

fn sort_floats(size: Int, round: Int) -> Int {
  var items = rounds(size, round).map(|n| scramble(n) as Float64 / 3.0).collect();
  items.sort();
  items[size / 2] as Int
}

fn borrows(size: Int) -> Int {
  let cell = black_box(RefCell.new(0));
  for n in 0..size { *black_box(&cell).borrow_mut() += n; }
  cell.into_inner()
}

fn blocks(size: Int) -> Int
  requires: size > 0
{
  unsafe {
    let block = alloc.alloc(size);
    ptr.write(block, 7);
    let value = ptr.read(black_box(block));
    alloc.free(block);
    value as Int
  }
}

fn reverse_by_pointers(items: &mut Vec[Int]) -> Int {
  let (first, length) = (items.as_mut_ptr(), items.len());
  unsafe {
    for low in 0..length / 2 { ptr.swap(ptr.add(first, low), ptr.add(first, length - 1 - low)); }
  }
  items[0]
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
    "collections/map-window" => measure(|_| map_window(size)),
    "collections/map-pairs" => measure(|round| map_of_pairs(size, round)),
    "collections/set-paths" => measure_with(paths(size), |names, _| set_of_paths(names)),
    "sort/few-values" =>
      measure(|round| middle(rounds(size, round).map(|n| scramble(n) & 7).collect())),
    "sort/nearly-sorted" => measure(|round| {
      middle((0..size).map(|n| if n % 50 == 7 { scramble(n + round) % size } else { n }).collect())
    }),
    "sort/runs" => measure(|round| middle((0..size).map(|n| n * 8 % size + round).collect())),
    "sort/floats" => measure(|round| sort_floats(size, round)),
    "sort/paths" => measure_with(paths(size), |names, _| middle(names.clone()).len()),
    "iter/flat-map" => measure(|round| {
      rounds(size, round).flat_map(|n| n..n + (n & 7)).map(scramble).sum()
    }),
    "cell/borrow" => measure(|_| borrows(size)),
    "alloc/block" => measure(|_| blocks(size)),
    "num/gcd" => measure(|round| rounds(size, round).map(|n| num.gcd(scramble(n), n)).sum()),
    "cmp/clamp" => measure(|round| {
      rounds(size, round).map(|n| cmp.clamp(scramble(n), size, 1 << 29)).sum()
    }),
    "array/search" => measure_with((0..size).collect(), |items, round| {
      array.binary_search(items.as_slice(), &(scramble(round) % size)).unwrap()
    }),
    "core/contains" => measure_with((0..size).collect(), |items, _| {
      core.contains(items.as_slice(), black_box(size)) as Int
    }),
    "mem/replace" => measure_with(paths(size), |names, _| {
      var carried = "";
      for name in &mut *names { carried = mem.replace(name, carried); }
      names[0] = carried;
      names[0].len()
    }),
    "ffi/read" => measure_with(ffi.safe_ptr_alloc(4 * size).unwrap(), |handle, _| {
      var sum = size;
      for n in 0..size { sum += ffi.safe_ptr_read_u32(handle, 4 * (scramble(n) % size)).unwrap(); }
      sum
    }),
    "ptr/swap" => measure_with((0..size).collect(), |items, _| reverse_by_pointers(items)),
    "test/assert" => measure(|_| {
      (0..size).filter(|n| black_box(test.assert_eq_int(n & 7, 0, "eighth")).passed).count()
    }),
    "bench/run" => measure(|_| run_bench_n("idle", size, || { black_box(0); }).iterations),
    _ => panic("no workload is called " + name),
  }
}

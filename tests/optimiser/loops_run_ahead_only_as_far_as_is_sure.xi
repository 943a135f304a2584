// stage0
// Loops with several ends, that push, that guard their edges, or that read what they may write.
use xiom.io;

type Tally = { count: Int; sum: Int; most: Int; }

fn squares(count: Int) -> Vec[Int] {
  var items = Vec[Int].new();
  for i in 0..count { items.push(i * i % 23); }
  items
}

fn digest(items: &Vec[Int]) -> Int {
  var total = items.len();
  for item in items { total = total * 31 + item; }
  total
}

fn common(a: &Vec[Int], b: &Vec[Int], limit: Int) -> Int {
  var (i, sum) = (0, 0);
  while i < a.len() && i < b.len() && i != limit {
    sum += a[i] * b[i];
    i += 1;
  }
  sum * 100 + i
}

fn append_doubled(out: &mut Vec[Int], items: &Vec[Int]) {
  for item in items { out.push(item * 2); }
}

fn turn_round(items: &mut Vec[Int]) {
  var (low, high) = (0, items.len() - 1);
  while low < high {
    let kept = items[low];
    items[low] = items[high];
    items[high] = kept;
    low += 1;
    high -= 1;
  }
}

fn smooth(items: &Vec[Int], reach: Int) -> Vec[Int] {
  var out = Vec[Int].filled(items.len(), 0);
  for i in 0..items.len() {
    if i >= reach { out[i] += items[i - reach]; }
    if i + reach < items.len() { out[i] += items[i + reach]; }
  }
  out
}

/// The element at `pivot` changes on the way, if it is in the range, and the limit with it.
fn eliminate(items: &mut Vec[Int], pivot: Int, start: Int) {
  for i in start..items.len() { items[i] += items[pivot] & 3; }
  var i = items.len() - 1;
  while i > items[pivot] {
    items[i] = items[i - 1] / 2;
    i -= 1;
  }
}

/// The last turn reads the element that every turn writes.
fn overwrite(items: &mut Vec[Int], other: &mut Vec[Int], last: Int) {
  for i in 0..last + 1 {
    items[last] = items[i] + 1;
    other[i] = 3;
  }
}

fn Tally.add_until(&mut self, items: &Vec[Int], stop: Int, is_doubled: Bool) {
  for item in items {
    if item == stop { return; }
    self.count += 1;
    if is_doubled { self.sum += items[self.count - 1]; }
    self.sum += item;
    if item > self.most { self.most = item; }
  }
}

/// The counter comes as near to wrapping as it can, and in the second loop does wrap.
fn near_the_top(items: &mut Vec[Int]) -> Int {
  let start = Int.max_value() - items.len() + 1;
  if !items.is_empty() {
    for i in start..=Int.max_value() { items[i - start] ^= i; }
  }
  var (i, turns) = (start, 0);
  while i > 0 && turns < 100 {
    i += 1;
    turns += 1;
  }
  turns
}

/// Counters of 32 bits that wrap on the way, as indices and as numbers.
fn narrow(items: &mut Vec[Int], gap: Int32) -> Int {
  var (rising, falling) = (Int32.max_value() - gap, gap as UInt32);
  var floats = Vec[Float64].filled(items.len(), 0.0);
  for i in 0..items.len() as Int32 {
    items[i as Int] += rising as Int + falling as Int;
    rising += 1;
    falling -= 1;
  }
  for i in 0..floats.len() { floats[i] = (i + 0x7fffffff - gap as Int) as Float64; }
  var pairs = 0;
  for i in 0..items.len() {
    if i + 1 < items.len() && items[i] < items[i + 1] { pairs += 1; }
  }
  floats.last().unwrap_or(0.0) as Int + pairs
}

fn column(items: &Vec[Int], stride: Int, count: Int) -> Int {
  var sum = 0;
  for i in 0..count {
    if items[i * stride] > 5 { sum += i; }
  }
  for i in 0..count { sum = sum + items[i * 3] - 7; }
  sum
}

fn main() {
  for count in [0, 1, 2, 3, 4, 5, 6, 8, 9, 16, 17, 40] {
    var items = squares(count);
    var results = [common(&items, &squares(12), -1), common(&squares(50), &items, 7)];
    append_doubled(&mut results, &items);
    turn_round(&mut items);
    for reach in [0, 1, 5] { results.push(digest(&smooth(&items, reach))); }
    for pivot in 0..count {
      var copy = items.clone();
      eliminate(&mut copy, pivot, 2);
      overwrite(&mut copy, &mut squares(count), pivot);
      results.push(digest(&copy));
    }
    for stop in [-1, 13] {
      var tally = Tally{ count: 0, sum: 0, most: 3 };
      tally.add_until(&items, stop, count % 2 == 0);
      results.push(digest(&[tally.count, tally.sum, tally.most]));
    }
    results.push(column(&squares(130), count % 4, count));
    for gap in [0, 5, 100] { results.push(narrow(&mut items, gap as Int32)); }
    results.push(near_the_top(&mut items) + digest(&items));
    io.println(digest(&results).to_str());
  }
}

// stage0
// Loops that can run in lanes give the scalar results, at every length and every overlap.
use xiom.io;

fn shift_add[T](items: &mut Vec[T], to: Int, from: Int, count: Int, extra: T) {
  for i in 0..count { items[to + i] = items[from + i] + items[to + i] - extra; }
}

fn digest[T](items: &Vec[T]) -> Int {
  var total = 0;
  for item in items { total = total * 31 + item as Int; }
  total
}

fn sweep[T](extra: T) -> Int {
  var total = 0;
  for count in [0, 1, 2, 3, 4, 5, 8, 9, 16, 17, 31, 32, 33, 34, 40] {
    for to in 0..36 {
      var items = Vec[T].new();
      for i in 0..80 { items.push((i * 7 % 11) as T); }
      shift_add(&mut items, to, 18, count, extra);
      total = total * 3 + digest(&items);
    }
  }
  total
}

fn gather(items: &Vec[UInt32], count: Int) -> UInt32 {
  var sum: UInt32 = 5;
  var mixed: UInt32 = 9;
  for i in 0..count {
    sum += items[i] >> 3;
    mixed ^= items[i] << 2 | 1;
  }
  sum * 3 + mixed
}

fn running_sums(items: &mut Vec[Int]) -> Int {
  var sum = 0;
  var before = 0;
  for i in 0..items.len() {
    before = sum;
    sum += items[i];
  }
  for i in 1..items.len() { items[i] += items[i - 1]; }
  sum * 1000 + before
}

fn scale(items: &mut Vec[Float32], factor: Float32) {
  for i in 0..items.len() { items[i] = factor / items[i] * factor; }
}

fn eighths(items: &mut Vec[Int32]) {
  for i in 0..items.len() { items[i] = (items[i] - 40) / 8; }
}

fn recurrences(items: &mut Vec[Int], other: &Vec[Int]) {
  for i in 1..items.len() { items[i] = items[i - 1] * 3 + other[i]; }
  var i = items.len() - 2;
  while i >= 0 {
    items[i] ^= items[i + 1] >> 1;
    i -= 1;
  }
  for j in 2..items.len() { items[j] = items[j - 2] - items[j - 1]; }
}

fn main() {
  io.println(sweep[UInt8](3).to_str());
  io.println(sweep[Int16](-3).to_str());
  io.println(sweep[Int32](3).to_str());
  io.println(sweep[Int](3).to_str());
  io.println(sweep[Float32](0.5).to_str());
  io.println(sweep[Float64](0.5).to_str());
  var words = Vec[UInt32].new();
  for i in 0..40 { words.push((i * 0x9e3779b9) as UInt32); }
  for count in [0, 1, 8, 9, 17, 40] { io.println(gather(&words, count).to_str()); }
  var numbers = Vec[Int].new();
  for i in 0..21 { numbers.push(i * i); }
  io.println(running_sums(&mut numbers).to_str() + " " + digest(&numbers).to_str());
  let steps = numbers.clone();
  recurrences(&mut numbers, &steps);
  io.println(digest(&numbers).to_str());
  var signed = Vec[Int32].new();
  for i in 0..30 { signed.push((i * 3) as Int32); }
  eighths(&mut signed);
  io.println(digest(&signed).to_str());
  var floats = Vec[Float32].new();
  for i in 1..20 { floats.push(i as Float32); }
  scale(&mut floats, 100.0);
  io.println(digest(&floats).to_str());
}

// stage0
// Loops that compare, select, widen, narrow and gather, on either side of each count of lanes.
use xiom.io;

const COUNTS: [13]Int = [0, 1, 3, 4, 5, 7, 8, 9, 16, 31, 32, 33, 70];

/// Small numbers of both signs, and large ones.
fn sample[T](seed: Int) -> Vec[T] {
  var items = Vec[T].new();
  var state = seed;
  for _ in 0..160 {
    state = state * 6364136223846793005 + 1442695040888963407;
    items.push((if state < 0 { state >> 20 ^ state << 7 } else { state >> 55 & 15 - 8 }) as T);
  }
  items
}

fn digest[T](items: &Vec[T]) -> Int {
  var total = 0;
  for item in items { total = total * 31 + item as Int; }
  total
}

fn gather[T](a: &Vec[T], b: &Vec[T], count: Int) -> Int {
  var (wide, below, odd) = (0, 0, 0);
  var (narrow, least, greatest, common) = (b[0], b[1], b[2], b[3]);
  for i in 0..count {
    wide += a[i] as Int;
    if a[i] < b[i] { below += 1; }
  }
  for i in 0..count {
    narrow -= a[i];
    least = least.min(a[i]);
    if b[i] > greatest { greatest = b[i]; }
    common &= a[i] | b[i];
  }
  for i in 0..count {
    if a[i] & 1 == 1 && b[i] != 3 { odd ^= a[i] as Int * b[i] as Int + i; }
  }
  digest(&[wide, below, odd, narrow as Int, least as Int, greatest as Int, common as Int])
}

fn transform[T](a: &mut Vec[T], b: &Vec[T], count: Int) {
  for i in 0..count { a[i] = ((a[i] as Int + b[i] as Int) >> 1) as T; }
  for i in 0..count { a[i] = a[i] * b[i] + (b[i] >> 3) + (a[i] << count) + i as T; }
  for i in 0..count { a[i] ^= (b[i] as Int).clamp(0, 255) as T; }
  for i in 0..count {
    if a[i] >= b[i] { a[i] -= b[i]; }
  }
  for i in 0..count {
    if b[i] & 2 == 0 { a[i + 80] = b[i + 1]; }
  }
  for i in 0..count { a[count - i] += b[i]; }
}

fn interleave[T](a: &mut Vec[T], b: &Vec[T], count: Int) {
  for i in 0..count { a[i] += b[2 * i] - b[2 * i + 1]; }
  for i in 0..count { a[2 * i + 1] = b[i]; }
  for i in 0..count {
    a[2 * i] += a[2 * i + 1];
    a[2 * i + 1] ^= i as T;
  }
}

fn integers[T]() -> Str {
  var total = 0;
  for count in COUNTS {
    var a = sample[T](count);
    let b = sample[T](count + 100);
    total = total * 7 + gather(&a, &b, count);
    transform(&mut a, &b, count);
    interleave(&mut a, &b, count);
    total = total * 7 + digest(&a);
  }
  total.to_str()
}

fn floats[T](count: Int) -> Int {
  let (bytes, words) = (sample[UInt8](count), sample[Int32](count));
  var items = Vec[T].filled(80, 0.5);
  items[2] = 0.0 / (items[2] - 0.5);
  var ordered = 0;
  for i in 0..count { items[i] = items[i] * bytes[i] as T - (words[i] >> 24) as T; }
  for i in 0..count { items[i] = if items[i] > 9.0 { items[i].sqrt() } else { -items[i].abs() }; }
  for i in 0..count { items[i] = (items[i] as Float32 as Float64 * 64.0) as T; }
  for i in 0..count {
    if items[i] <= 300.0 || items[i] != items[i] { ordered += 1; }
  }
  digest(&items) + ordered
}

fn main() {
  io.println(integers[UInt8]() + " " + integers[Int8]());
  io.println(integers[UInt16]() + " " + integers[Int16]());
  io.println(integers[UInt32]() + " " + integers[Int32]());
  io.println(integers[UInt64]() + " " + integers[Int]());
  for count in COUNTS {
    io.println(floats[Float32](count).to_str() + " " + floats[Float64](count).to_str());
  }
}

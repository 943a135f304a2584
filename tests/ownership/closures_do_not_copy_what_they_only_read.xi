// max-memory-mb: 100
// The table takes 64 MB, so a single copy of it would pass the limit.
use xiom.io;

fn inlined(count: Int, read: impl fn(Int) -> Int) -> Int {
  if count == 0 { 0 } else { inlined(count - 1, read) + read(count) }
}

fn indirect(count: Int, read: fn(Int) -> Int) -> Int {
  if count == 0 { 0 } else { indirect(count - 1, read) + read(count) }
}

fn main() {
  var table = Vec[Int].filled(8_000_000, 1);
  table[0] = 5;
  io.println((0..3).map(|i| table[i]).filter(|value| table[*value] > 0).sum());
  io.println(inlined(3, |i| table[i]) + indirect(3, |i| table[i]));
  for value in (0..2).map(|i| table[i]) { io.println(value); }
  var order: Vec[Int] = (0..100).collect();
  order.sort_by(|left, right| table[*left].compare(&table[*right]));
  io.println(order[99]);
  io.println(table.len());
}

// Fills tables by dynamic programming: an edit distance, and a knapsack.
use xiom.io;
use xiom.mem;

fn distance(a: &Vec[UInt8], b: &Vec[UInt8]) -> Int {
  var above = Vec[Int].new();
  for j in 0..b.len() + 1 { above.push(j); }
  var row = above.clone();
  for i in 1..a.len() + 1 {
    row[0] = i;
    for j in 1..b.len() + 1 {
      let cost = if a[i - 1] == b[j - 1] { 0 } else { 1 };
      row[j] = (above[j - 1] + cost).min(above[j] + 1).min(row[j - 1] + 1);
    }
    mem.swap(&mut above, &mut row);
  }
  above[b.len()]
}

fn knapsack(weights: &Vec[UInt8], values: &Vec[UInt8], room: Int) -> Int {
  var best = Vec[Int].filled(room + 1, 0);
  for i in 0..weights.len() {
    let weight = weights[i] as Int + 1;
    var w = room;
    while w >= weight {
      let taken = best[w - weight] + values[i] as Int;
      if taken > best[w] { best[w] = taken; }
      w -= 1;
    }
  }
  best[room]
}

fn main() {
  var seed = 42;
  var a = Vec[UInt8].new();
  var b = Vec[UInt8].new();
  for _ in 0..10000 {
    seed = (seed * 1103515245 + 12345) % 2147483648;
    a.push((seed >> 16 & 15) as UInt8);
    b.push((seed >> 22 & 15) as UInt8);
  }
  io.println(distance(&a, &b).to_str());
  io.println(knapsack(&a, &b, 25000).to_str());
}

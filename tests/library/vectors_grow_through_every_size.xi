// stage0
// Elements survive growth from the smallest class to a moved mapping, among other vectors.
use xiom.io;

fn main() {
  var rows = Vec[Vec[Int]].new();
  for size in 0..600 { rows.push(Vec[Int].filled(size * size / 7, size)); }
  var all = Vec[Int].new();
  for n in 0..3000000 { all.push(n); }
  var sum = 0;
  for n in all { sum += n; }
  io.println(sum);
  for size in 0..600 { assert(rows[size].len() == size * size / 7 && rows[size].all(|n| n == size)); }
  var items = [1, 2, 2, 3, 4, 5, 6];
  items.dedup();
  items.retain(|n| *n != 4);
  items.insert(0, 9);
  io.println(items.swap_remove(1));
  let rest = items.split_off(3);
  items.resize(5, 0);
  items.reverse();
  io.println(items.join(",") + " " + rest.join(","));
}

// A quicksort that is given its comparison as a function value.
use xiom.io;

type Item = { key: Int; tag: Int; }

fn sort[T](items: &mut Vec[T], low: Int, high: Int, less: fn(&T, &T) -> Bool) {
  if high - low < 2 { return; }
  items.swap((low + high) / 2, high - 1);
  var split = low;
  for i in low..high - 1 {
    if less(&items[i], &items[high - 1]) {
      items.swap(i, split);
      split += 1;
    }
  }
  items.swap(split, high - 1);
  sort(items, low, split, less);
  sort(items, split + 1, high, less);
}

fn main() {
  var seed = 1;
  var total = 0;
  for _ in 0..12 {
    var items = Vec[Item].new();
    for tag in 0..100000 {
      seed = seed * 48271 % 2147483647;
      items.push(Item{ key: seed, tag });
    }
    sort(&mut items, 0, 100000, |a, b| a.key < b.key);
    total += items[5].tag;
    for _ in 0..10 { sort(&mut items, 0, 100000, |a, b| a.tag < b.tag); }
    total += items[5].key;
  }
  io.println(total.to_str());
}

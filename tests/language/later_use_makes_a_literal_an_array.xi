// flags: --strict
// An array literal is an array if a later statement expects one, and a tuple of places can be assigned.
use xiom.io;

fn ends[const N: Int](items: &[N]UInt8) -> Int { items[0] + items[N - 1] }

fn main() {
  var items = [1, 2, 250];
  items[0] = 5;
  io.println(ends(&items));
  var (first, second) = (["a"], ["b"]);
  (first, second, items[1]) = (second, first, 9);
  io.println(first[0] + second[0] + items[1].to_str());
}

// flags: --strict
// A Slice is writable if it came from a mutable borrow, also through a second function.
use xiom.io;

fn double(items: Slice[Int]) {
  for i in 0..items.len() { items[i] *= 2; }
}

fn quadruple(items: Slice[Int]) {
  double(items);
  double(items);
}

fn total(items: Slice[Int]) -> Int {
  var sum = 0;
  for item in items { sum += item; }
  sum
}

fn main() {
  var vector = [1, 2, 3];
  var array: [2]Int = [10, 20];
  quadruple(&mut vector);
  double(array);
  let tail = vector.slice_mut(1, 3);
  tail[0] = 0;
  io.println(total(&vector));
  io.println(total(array) + total([1, 1]) + total(vector[0..1]));
}

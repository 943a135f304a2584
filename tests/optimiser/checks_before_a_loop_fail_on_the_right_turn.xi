// stage0
// exit: 1
// stderr: the index is 10
// A loop whose last index is out of bounds still runs every turn before that one.
use xiom.io;

fn find(items: &Vec[Int], start: Int, end: Int, stride: Int, wanted: Int) -> Int {
  for i in start..end {
    if items[i * stride] == wanted { return i; }
  }
  -1
}

fn print_from(items: &Vec[Int], start: Int, end: Int) {
  for i in start..end {
    if items[i + 1] > 7 { io.println(items[i + 1].to_str()); }
  }
}

fn main() {
  let items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  io.println(find(&items, 0, 1000, 1, 4).to_str());
  io.println(find(&items, 0, Int.max_value(), 3, 9).to_str());
  io.println(find(&items, -3, 1, -2, 2).to_str());
  io.println(find(&items, 5, 5, 100, 0).to_str());
  print_from(&items, -1, 10);
}

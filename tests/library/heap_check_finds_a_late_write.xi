// flags: --check-heap
// exit: 1
// stderr: were written after they were freed

fn main() {
  var items = Vec[Int].filled(10, 7);
  let stale = checked { @raw_mut(items[3]) };
  items = [];
  checked { @ptr_write(stale, 1); }
}

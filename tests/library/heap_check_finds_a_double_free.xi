// flags: --check-heap
// exit: 1
// stderr: heap check: a block was freed twice

fn main() {
  let first = Vec[Int].filled(10, 7);
  let second = checked { @ptr_read(@raw(first)) };
}

// stage0
// exit: 1
// stderr: panic: out of memory at
// stderr: impossible_size_panics.xi:8:
// A count whose size in bytes would wrap round is refused.

fn main() {
  let items = Vec[Int].filled(1 << 61, 0);
  assert(items[5] == 1);
}

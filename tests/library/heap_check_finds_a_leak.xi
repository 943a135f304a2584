// flags: --check-heap
// exit: 1
// stderr: leaked: 80 bytes allocated at
// stderr: heap_check_finds_a_leak.xi:13:
// stderr: heap check: 1 blocks leaked
// What a global holds is no leak.
use xiom.mem;

var kept: Vec[Vec[Int]] = [];

fn main() {
  kept.push([1, 2, 3]);
  mem.forget(Vec[Int].filled(10, 7));
}

// flags: --strict
// A thread has 8 MiB of stack, and a task 256 KiB. A temporary lives to the end of its statement,
// or of its `let`.
use xiom.async;
use xiom.bench;
use xiom.io;
use xiom.thread;

type Noisy = { name: Str; }

impl Drop for Noisy { fn drop(&mut self) { io.println("drop " + self.name); } }
fn length(noisy: &Noisy) -> Int { noisy.name.len() }

/// Each level takes 64 KiB.
fn descend(levels: Int) -> Int {
  var frame: [64 << 10]UInt8;
  frame[bench.black_box(levels)] = 1;
  let below = if levels > 1 { descend(levels - 1) } else { 0 };
  below + frame[bench.black_box(levels)]
}

fn main() {
  io.println(thread.spawn(|| descend(112)).join().unwrap());
  async.block_on(|| io.println(descend(3)));
  io.println(length(&Noisy{ name: "argument" }));
  let kept = &Noisy{ name: "initialiser" };
  io.println(length(kept));
}

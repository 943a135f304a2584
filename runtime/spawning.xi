// `spawn` blocks, which the process waits for when `main` returns.
module runtime.spawning

use runtime.latch.Latch;
use runtime.os.thread;
use runtime.start;
use runtime.threads;

var RUNNING: Latch;

#[unsafe_direct]
pub fn spawn_block[F: Send](work: F) {
  unsafe { @ptr_write(&mut start.AFTER_MAIN as *fn(), wait_for_blocks); }
  start.HAS_AFTER_MAIN = true;
  RUNNING.add();
  thread.detach(
    threads.start(threads.DEFAULT_STACK_SIZE, Block[F]{ work: work })
      .expect("cannot start a thread"),
  );
}

type Block[F] = { work: F; }

#[consumes]
pub fn Block[F].run(self) {
  finish(self.work);
  RUNNING.remove();
}

/// What the block captured is dropped before anybody learns that it has ended.
fn finish[F](work: F) { work(); }

fn wait_for_blocks() { RUNNING.wait(); }

// `spawn` blocks, which the process waits for when `main` returns.
//
// Their threads are joined, and not detached, since Windows would kill one in the middle of its
// exit. Each `spawn` joins those that have ended, and `main` the rest.
module runtime.spawning

use runtime.heap;
use runtime.latch.Latch;
use runtime.os.thread;
use runtime.start;
use runtime.threads;

/// `handle` is 0 until the thread has started. `next` is the address of another in `ENDED`, or 0.
type Ticket = { handle: Int; next: Int; }

type Block[F] = { work: F; ticket: *Ticket; }

var RUNNING: Latch;
var ENDED: Int;

#[unsafe_direct]
pub fn spawn_block[F: Send](work: F) {
  join_ended();
  RUNNING.add();
  unsafe {
    @ptr_write(&mut start.AFTER_MAIN as *fn(), wait_for_blocks);
    start.HAS_AFTER_MAIN = true;
    let ticket = heap.allocate_main(sizeof[Ticket]()) as *Ticket;
    @ptr_write(ticket, Ticket{ handle: 0, next: 0 });
    let started = threads.start(threads.DEFAULT_STACK_SIZE, Block[F]{ work: work, ticket: ticket });
    @atomic_store(ticket as *Int, started.expect("cannot start a thread"));
  }
}

#[consumes] #[unsafe_direct]
pub fn Block[F].run(self) {
  let ticket = self.ticket;
  finish(self.work);
  unsafe {
    loop {
      let first = @atomic_load(&mut ENDED as *Int);
      (*ticket).next = first;
      if @atomic_compare_swap(&mut ENDED as *Int, first, ticket as Int) == first { break; }
    }
  }
  RUNNING.remove();
}

/// What the block captured is dropped before anybody learns that it has ended.
fn finish[F](work: F) { work(); }

#[unsafe_direct]
fn join_ended() {
  unsafe {
    var next = @atomic_swap(&mut ENDED as *Int, 0);
    while next != 0 {
      let ticket = next as *Ticket;
      while @atomic_load(ticket as *Int) == 0 { thread.yield_now(); }
      thread.join((*ticket).handle);
      next = (*ticket).next;
      heap.deallocate(ticket as *UInt8, sizeof[Ticket]());
    }
  }
}

fn wait_for_blocks() {
  RUNNING.wait();
  join_ended();
}

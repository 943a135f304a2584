// Starts threads that run XIOM code.
module runtime.threads

use runtime.checkpoint;
use runtime.count;
use runtime.heap;
use runtime.os.error;
use runtime.os.fault;
use runtime.os.thread;
use runtime.panics;

/// `job` has a method `run`, which consumes it.
type Start[J] = { job: J; stack_size: Int; is_concurrent: Bool; number: Int; }

/// A job that is only a function.
pub type Call[F] = { work: F; }

pub const DEFAULT_STACK_SIZE: Int = 8 << 20;

var LAST_NUMBER: Int;
/// 0 on a thread that the runtime did not start.
#[thread_local] var STACK_SIZE: Int;

pub fn current_stack_size() -> Int { STACK_SIZE.max(DEFAULT_STACK_SIZE) }

/// Whether no other thread has ever run beside this one, nor may come from C.
pub fn is_alone() -> Bool { count.EXPECTED_THREADS == 0 && LAST_NUMBER == 0 }

pub fn call[F](work: F) -> Call[F] { Call[F]{ work: work } }

#[consumes]
pub fn Call[F].run(self) { (self.work)(); }

/// Runs `job` on a new thread, and gives its handle.
pub fn start[J](stack_size: Int, job: J) -> Result[Int, Str] {
  checkpoint.note_store();
  count.add_threads(1);
  let outcome = launch(Start[J]{
    job: job,
    stack_size: stack_size,
    is_concurrent: true,
    number: next_number(),
  });
  if outcome.is_err() { count.add_threads(-1); }
  outcome
}

#[unsafe_direct]
fn next_number() -> Int { unsafe { @atomic_add(&mut LAST_NUMBER as *Int, 1) + 1 } }

/// Only one of the two threads runs at a time, so they count as one.
pub fn run_and_wait[J](stack_size: Int, job: J) {
  let outcome = launch(Start[J]{
    job: job,
    stack_size: stack_size,
    is_concurrent: false,
    number: count.THREAD_NUMBER,
  });
  thread.join(outcome.expect("cannot start a thread"));
}

#[unsafe_direct]
fn launch[J](request: Start[J]) -> Result[Int, Str] {
  let stack_size = request.stack_size;
  unsafe {
    let block = heap.allocate_main(sizeof[Start[J]]());
    @ptr_write(block as *Start[J], request);
    let outcome = thread.start(@function_address(begin[J]), block, stack_size);
    if outcome.is_err() { take_request[J](block); }
    outcome.map_err(error.describe)
  }
}

#[unsafe_direct]
fn take_request[J](block: *UInt8) -> Start[J] {
  let request = unsafe { @ptr_read(block as *Start[J]) };
  heap.deallocate(block, sizeof[Start[J]]());
  request
}

fn begin[J](block: *UInt8) -> Int {
  fault.watch_thread();
  let request = take_request[J](block);
  let is_concurrent = request.is_concurrent;
  count.THREAD_NUMBER = request.number;
  STACK_SIZE = request.stack_size;
  request.job.run();
  panics.set_note("");
  if is_concurrent { count.add_threads(-1); }
  0
}

// Starts threads that run XIOM code.
module runtime.threads

use runtime.heap;
use runtime.os.error;
use runtime.os.fault;
use runtime.os.thread;
use runtime.panics;

type Job[F] = { work: F; stack_size: Int; }

pub const DEFAULT_STACK_SIZE: Int = 8 << 20;

/// 0 on a thread that the runtime did not start.
#[thread_local] var STACK_SIZE: Int;

pub fn current_stack_size() -> Int { STACK_SIZE.max(DEFAULT_STACK_SIZE) }

/// Calls `work` on a new thread, and gives its handle. The caller keeps `runtime.count` informed.
#[unsafe_direct]
pub fn start[F](stack_size: Int, work: F) -> Result[Int, Str] {
  unsafe {
    let job = heap.allocate_main(sizeof[Job[F]]());
    @ptr_write(job as *Job[F], Job[F]{ work: work, stack_size: stack_size });
    let outcome = thread.start(@function_address(run[F]), job, stack_size);
    if outcome.is_err() { take_job[F](job); }
    outcome.map_err(error.describe)
  }
}

/// As only one of the two threads runs at a time, counts need not become atomic.
pub fn run_and_wait[F](stack_size: Int, work: F) {
  thread.join(start(stack_size, work).expect("cannot start a thread"));
}

#[unsafe_direct]
fn take_job[F](block: *UInt8) -> Job[F] {
  let job = unsafe { @ptr_read(block as *Job[F]) };
  heap.deallocate(block, sizeof[Job[F]]());
  job
}

fn run[F](block: *UInt8) -> Int {
  fault.watch_thread();
  var job = take_job[F](block);
  STACK_SIZE = job.stack_size;
  (job.work)();
  panics.set_note("");
  0
}

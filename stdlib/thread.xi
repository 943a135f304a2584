// Threads of the operating system.
module xiom.thread

use runtime.checkpoint;
use runtime.os.thread as system;
use runtime.threads;

#[cfg(heap_check)] use runtime.os.error;

#[cfg(not(stage0))]
pub use xiom.thread.parallel.*;
#[cfg(stage0)]
pub use xiom.thread.sequential.*;
#[cfg(not(stage0))]
pub use xiom.thread.handles.*;
#[cfg(not(stage0))]
pub use xiom.older.thread.*;

pub use xiom.time.sleep_ms;

/// How many threads can run at once.
pub fn available_parallelism() -> Int
  ensures: result > 0
{
  system.processor_count()
}

/// Lets another thread run. The system's last error stays, so a loop may yield and then read it.
pub fn yield_now()
  ensures: error.last() == error.last()@pre
{
  system.yield_now();
}

/// Runs `work` on a stack of `size` bytes, which takes memory only as it is used. The workers of a
/// `parallel_map` inside it get such a stack too. Inside a confined block it runs on the block's
/// stack, so that the block catches every fault.
#[unsafe_direct]
pub fn with_stack[T](size: Int, work: impl fn() -> T) -> T
  requires: size >= 64 << 10
{
  // This call is also how the borrow check learns what `work` does with views.
  if checkpoint.INNERMOST != null { return work(); }
  var outcome: Option[T] = None;
  unsafe { threads.run_and_wait(size, errand(&work, &mut outcome as *Option[T])); }
  outcome.unwrap()
}

/// Points into the frame of a thread that waits for it, so `work` may hold views.
type Errand[F, T] = { work: *F; outcome: *Option[T]; }

#[unsafe_direct]
fn errand[F, T](work: &F, outcome: *Option[T]) -> Errand[F, T] {
  unsafe { Errand[F, T]{ work: work as *F, outcome } }
}

/// Calls `work`, and delivers its result.
#[unsafe_direct]
pub fn Errand[F, T].run(&self)
  ensures: unsafe { (*self.outcome).is_some() }
{
  unsafe { @ptr_write(self.outcome, Some((*self.work)())); }
}

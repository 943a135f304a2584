// Threads of the operating system.
module xiom.thread

use runtime.os.thread as system;
use runtime.threads;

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
pub fn available_parallelism() -> Int { system.processor_count() }

/// Lets another thread run.
pub fn yield_now() { system.yield_now(); }

/// Runs `work` on a stack of `size` bytes, which takes memory only as it is used. The workers of a
/// `parallel_map` inside it get such a stack too.
#[unsafe_direct]
pub fn with_stack[T](size: Int, work: impl fn() -> T) -> T
  requires: size >= 64 << 10
{
  var outcome: Option[T] = None;
  let place = unsafe { &mut outcome as *Option[T] };
  threads.run_and_wait(size, threads.call(fn() { deliver(place, work()); }));
  outcome.unwrap()
}

#[unsafe_direct]
fn deliver[T](place: *Option[T], value: T) { unsafe { @ptr_write(place, Some(value)); } }

// Older spellings in `xiom.thread`.
module xiom.older.thread

use xiom.thread.handles.Thread;
use xiom.time;
use xiom.time.Duration;

pub use xiom.thread.available_parallelism as hardware_threads;
pub use xiom.thread.available_parallelism as thread_count;
pub use xiom.thread.sleep_ms as sleep;
pub use xiom.thread.yield_now as thread_yield;

/// Pauses this thread.
pub fn thread_sleep_us(microseconds: Int)
  ensures: microseconds <= (time.monotonic_ns() - time.monotonic_ns()@pre) / 1000
{
  time.sleep(Duration.from_micros(microseconds));
}

/// The running thread's name.
pub fn thread_name_current() -> Option[Str]
  ensures: result is Some(name) => !name.is_empty()
{
  Thread.current().name()
}

/// Calls `work` with each number from `start` up to `end`, in order and on this thread.
/// `parallel_map` uses every core.
pub fn thread_parallel_for(start: Int, end: Int, work: impl fn(Int))
  ensures: start == end.max(start@pre)
{
  while start < end {
    work(start);
    start += 1;
  }
}

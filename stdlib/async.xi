// Tasks that take turns on one thread, each on a stack of its own. The functions here use the
// running task's executor, or else the thread's own.
module xiom.async

pub use xiom.async.channel.Channel;
pub use xiom.async.executor.AsyncExecutor;
pub use xiom.async.executor.AsyncExecutor as Executor;
pub use xiom.async.executor.sleep_ms;
pub use xiom.async.executor.sleep_ms as async_sleep_ms;
pub use xiom.async.executor.yield_now;
pub use xiom.async.executor.yield_now as async_yield_now;
pub use xiom.time.monotonic_ms as async_now_ms;

/// Queues `work` as a task.
pub fn spawn(work: fn())
  ensures: AsyncExecutor.current().has_pending()
{
  async_spawn(work);
}

/// Queues `work` for so many milliseconds from now.
pub fn delay(milliseconds: Int, work: fn())
  ensures: AsyncExecutor.current().has_pending()
{
  AsyncExecutor.current().after(milliseconds, work);
}

/// Runs tasks, and waits for timers, until none can go on.
pub fn run()
  ensures: AsyncExecutor.current().has_pending() => AsyncExecutor.current().timer_count() > 0
{
  AsyncExecutor.current().run();
}

/// Queues `work`, and then runs every task.
pub fn block_on(work: fn())
  ensures: AsyncExecutor.current().has_pending() => AsyncExecutor.current().timer_count() > 0
{
  AsyncExecutor.current().block_on(work);
}

/// Like `spawn`, and gives the task's number, from 1.
pub fn async_spawn(work: fn()) -> Int
  ensures: result >= 1
{
  AsyncExecutor.current().spawn(work)
}

/// The same as `delay`.
pub fn async_spawn_delayed(milliseconds: Int, work: fn())
  ensures: AsyncExecutor.current().has_pending()
{
  delay(milliseconds, work);
}

/// Runs one task until it waits or ends. False if none is ready.
pub fn async_step_once(executor: &AsyncExecutor) -> Bool
  ensures: result => executor.has_pending()@pre
{
  executor.step()
}

/// Runs tasks, and waits for timers, until none can go on.
pub fn async_run_until_idle(executor: &AsyncExecutor)
  ensures: executor.has_pending() => executor.timer_count() > 0
{
  executor.run();
}

/// Whether any task is ready, or waits for a time.
pub fn async_has_pending(executor: &AsyncExecutor) -> Bool
  ensures: executor.timer_count() > 0 => result
{
  executor.has_pending()
}

/// How many tasks wait for a time.
pub fn async_timer_count(executor: &AsyncExecutor) -> Int
  ensures: result > 0 => executor.has_pending()
{
  executor.timer_count()
}

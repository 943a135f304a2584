// What existing programs call in `xiom.async`, with the types that they expect.
use xiom.async;

fn has_async_executor_new() { let _: AsyncExecutor = AsyncExecutor.new(); }
fn has_async_executor_spawn(a: AsyncExecutor, b: fn()) { a.spawn(b); }
fn has_async_executor_block_on(a: AsyncExecutor, b: fn()) { a.block_on(b); }
fn has_async_executor_at(a: AsyncExecutor, b: Int, c: fn()) { a.at(b, c); }
fn has_async_executor_step(a: AsyncExecutor) { let _: Bool = a.step(); }
fn has_async_executor_fire_due_timers(a: AsyncExecutor) { a.fire_due_timers(); }
fn has_async_executor_run(a: AsyncExecutor) { a.run(); }
fn has_spawn(a: fn()) { async.spawn(a); }
fn has_block_on(a: fn()) { async.block_on(a); }
fn has_run() { async.run(); }
fn has_delay(a: Int, b: fn()) { async.delay(a, b); }
fn has_sleep_ms(a: Int) { async.sleep_ms(a); }
fn has_channel_bounded(a: Int) { let _: Channel[Int] = Channel.bounded(a); }
fn has_channel_unbounded() { let _: Channel[Int] = Channel.unbounded(); }
fn has_channel_send(a: Channel[Int], b: Int) { a.send(b); }
fn has_channel_recv(a: Channel[Int]) { let _: Int = a.recv(); }
fn has_channel_try_recv(a: Channel[Int]) { let _: Option[Int] = a.try_recv(); }
fn has_channel_close(a: Channel[Int]) { a.close(); }
fn has_async_now_ms() { let _: Int = async.async_now_ms(); }
fn has_async_sleep_ms(a: Int) { async.async_sleep_ms(a); }
fn has_async_yield_now() { async.async_yield_now(); }
fn has_async_spawn(a: fn()) { let _: Int = async.async_spawn(a); }
fn has_async_spawn_delayed(a: Int, b: fn()) { async.async_spawn_delayed(a, b); }
fn has_async_step_once(a: &mut AsyncExecutor) { let _: Bool = async.async_step_once(a); }
fn has_async_run_until_idle(a: &mut AsyncExecutor) { async.async_run_until_idle(a); }
fn has_async_has_pending(a: &AsyncExecutor) { let _: Bool = async.async_has_pending(a); }
fn has_async_timer_count(a: &AsyncExecutor) { let _: Int = async.async_timer_count(a); }

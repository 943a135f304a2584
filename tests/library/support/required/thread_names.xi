// What existing programs call in `xiom.thread`, with the types that they expect.
use xiom.thread;

fn has_thread_id_field(a: Thread) { let _: Int = a.id; }
fn has_join_handle_thread_field(a: JoinHandle[Int]) { let _: Thread = a.thread; }
fn has_spawn(a: fn() -> Int) { let _: JoinHandle[Int] = thread.spawn(a); }
fn has_spawn_with_name(a: Str, b: fn() -> Int) { let _: JoinHandle[Int] = thread.spawn_with_name(a, b); }
fn has_join_handle_join(a: JoinHandle[Int]) { let _: Result[Int, Str] = a.join(); }
fn has_join_handle_is_finished(a: JoinHandle[Int]) { let _: Bool = a.is_finished(); }
fn has_join_handle_thread(a: JoinHandle[Int]) { let _: Thread = a.thread(); }
fn has_join_handle_detach(a: JoinHandle[Int]) { a.detach(); }
fn has_thread_current() { let _: Thread = Thread.current(); }
fn has_thread_id(a: Thread) { let _: Int = a.id(); }
fn has_thread_name(a: Thread) { let _: Option[Str] = a.name(); }
fn has_scope(a: fn(&Scope) -> Int) { let _: Int = thread.scope(a); }
fn has_scope_spawn(a: Scope, b: fn() -> Int) { let _: JoinHandle[Int] = a.spawn(b); }
fn has_sleep(a: Int) { thread.sleep(a); }
fn has_sleep_ms(a: Int) { thread.sleep_ms(a); }
fn has_yield_now() { thread.yield_now(); }
fn has_available_parallelism() { let _: Int = thread.available_parallelism(); }
fn has_hardware_threads() { let _: Int = thread.hardware_threads(); }
fn has_current_thread_id() { let _: Int = thread.current_thread_id(); }
fn has_thread_count() { let _: Int = thread.thread_count(); }
fn has_thread_sleep_us(a: Int) { thread.thread_sleep_us(a); }
fn has_thread_yield() { thread.thread_yield(); }
fn has_thread_name_current() { let _: Option[Str] = thread.thread_name_current(); }
fn has_thread_parallel_for(a: Int, b: Int, c: fn(Int)) { thread.thread_parallel_for(a, b, c); }

// Loops whose steps run on every core. Each worker takes the next few indices when it is free.
module xiom.thread.parallel

use runtime.count.add_threads;
use runtime.os.thread as system;
use runtime.threads;

/// So many turns for each worker balance uneven steps, and keep the shared counter quiet.
const TURNS: Int = 256;

type Progress = { next: Int; count: Int; stride: Int; }

/// `work(shared, 0)` up to `work(shared, count - 1)`, in that order, computed on every core.
pub fn parallel_map[S: Sync, T: Send](shared: &S, count: Int, work: impl fn(&S, Int) -> T) -> Vec[T] {
  let prepare = fn(unused: &S) {};
  let step = fn(input: &S, unused: &mut (), index: Int) -> T { work(input, index) };
  parallel_map_with(shared, count, system.processor_count(), prepare, step)
}

/// Like `parallel_map`, on at most `workers` threads. Each has a value of its own, made by
/// `prepare`, that `work` may change.
#[unsafe_direct]
pub fn parallel_map_with[S: Sync, W, T: Send](
  shared: &S,
  count: Int,
  workers: Int,
  prepare: impl fn(&S) -> W,
  work: impl fn(&S, &mut W, Int) -> T,
) -> Vec[T] {
  var results = Vec[T].new();
  if count <= 0 { return results; }
  results.reserve(count);
  let helpers = workers.clamp(1, count) - 1;
  var progress = Progress{ next: 0, count: count, stride: (count / (TURNS * (helpers + 1))).max(1) };
  unsafe {
    let input = shared as *S;
    let output = results.data;
    let counter = &mut progress as *Progress;
    run_on_each(helpers, fn() { take_turns(input, output, counter, prepare, work); });
  }
  results.length = count;
  results
}

/// Runs `work` here, and on as many of `helpers` threads as the system will start.
fn run_on_each(helpers: Int, work: impl fn()) {
  add_threads(helpers);
  var handles = Vec[Int].new();
  for _ in 0..helpers {
    if threads.start(threads.current_stack_size(), work) is Ok(handle) { handles.push(handle); }
  }
  work();
  for handle in handles { system.join(handle); }
  add_threads(-helpers);
}

#[unsafe_direct]
fn take_turns[S, W, T](
  shared: *S,
  results: *T,
  progress: *Progress,
  prepare: impl fn(&S) -> W,
  work: impl fn(&S, &mut W, Int) -> T,
) {
  unsafe {
    var scratch = prepare(&*shared);
    loop {
      let first = @atomic_add(&mut (*progress).next as *Int, (*progress).stride);
      if first >= (*progress).count { return; }
      for index in first..(first + (*progress).stride).min((*progress).count) {
        @ptr_write(results + index, work(&*shared, &mut scratch, index));
      }
    }
  }
}

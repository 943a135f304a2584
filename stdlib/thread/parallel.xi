// Loops whose steps run on every core. Each worker takes the next few indices when it is free.
module xiom.thread.parallel

use runtime.checkpoint;
use runtime.os.thread as system;
use runtime.threads;

/// So many turns for each worker balance uneven steps, and keep the shared counter quiet.
const TURNS: Int = 256;

type Progress = { next: Int; count: Int; stride: Int; }

type Worker[S, T, P, F] = { shared: *S; results: *T; progress: *Progress; prepare: P; work: F; }

/// `work(shared, 0)` up to `work(shared, count - 1)`, in that order, computed on every core.
pub fn parallel_map[S: Sync, T: Send, F: Sync + fn(&S, Int) -> T](
  shared: &S,
  count: Int,
  work: F,
) -> Vec[T]
  ensures: result.len() == count.max(0)
{
  let prepare = fn(unused: &S) -> Int { 0 };
  let step = fn(input: &S, unused: &mut Int, index: Int) -> T { work(input, index) };
  parallel_map_with(shared, count, system.processor_count(), prepare, step)
}

/// Like `parallel_map`, on at most `workers` threads. Each has a value of its own, made by
/// `prepare`, that `work` may change. Inside a confined block there is one worker, so that the
/// block catches every fault.
#[unsafe_direct]
pub fn parallel_map_with[
  S: Sync,
  W,
  T: Send,
  P: Sync + fn(&S) -> W,
  F: Sync + fn(&S, &mut W, Int) -> T,
](shared: &S, count: Int, workers: Int, prepare: P, work: F) -> Vec[T]
  ensures: result.len() == count.max(0)
{
  var results = Vec[T].new();
  if count <= 0 { return results; }
  results.reserve(count);
  let helpers = if checkpoint.INNERMOST == null { workers.clamp(1, count) - 1 } else { 0 };
  var progress = Progress{
    next: 0,
    count: count,
    stride: (count / (TURNS * (helpers + 1))).max(1),
  };
  unsafe {
    run_on_each(helpers, Worker[S, T, P, F]{
      shared: shared as *S,
      results: results.data,
      progress: &mut progress as *Progress,
      prepare: prepare,
      work: work,
    });
  }
  results.length = count;
  results
}

/// Runs `worker` here, and on as many of `helpers` threads as the system will start.
fn run_on_each[J](helpers: Int, worker: J) {
  var handles = Vec[Int].new();
  for _ in 0..helpers {
    if threads.start(threads.current_stack_size(), worker.clone()) is Ok(handle) {
      handles.push(handle);
    }
  }
  worker.run();
  for handle in handles { system.join(handle); }
}

/// Takes turns until no index is left.
#[unsafe_direct] #[consumes]
pub fn Worker[S, T, P, F].run(self)
  ensures: unsafe { @atomic_load(&mut (*self.progress).next as *Int) >= (*self.progress).count }
{
  unsafe {
    let plan = self.progress;
    var scratch = (self.prepare)(&*self.shared);
    loop {
      let first = @atomic_add(&mut (*plan).next as *Int, (*plan).stride);
      if first >= (*plan).count { return; }
      for index in first..(first + (*plan).stride).min((*plan).count) {
        @ptr_write(self.results + index, (self.work)(&*self.shared, &mut scratch, index));
      }
    }
  }
}

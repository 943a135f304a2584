// Stage 0 has one heap and no atomic counts, so its parallel loops run on one thread.
module xiom.thread.sequential

/// `work` of each number below `count`, in order.
pub fn parallel_map[S, T](shared: &S, count: Int, work: impl fn(&S, Int) -> T) -> Vec[T]
  ensures: result.len() == count.max(0)
{
  var results = Vec[T].with_capacity(count);
  for index in 0..count { results.push(work(shared, index)); }
  results
}

/// Like `parallel_map`, with one workspace for all the work.
pub fn parallel_map_with[S, W, T](
  shared: &S,
  count: Int,
  workers: Int,
  prepare: impl fn(&S) -> W,
  work: impl fn(&S, &mut W, Int) -> T,
) -> Vec[T]
  ensures: result.len() == count.max(0)
{
  var scratch = prepare(shared);
  var results = Vec[T].with_capacity(count);
  for index in 0..count { results.push(work(shared, &mut scratch, index)); }
  results
}

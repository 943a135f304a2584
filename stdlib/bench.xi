// Times functions.
module xiom.bench

use xiom.time;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.older.bench.*;

/// The times of a number of calls, in nanoseconds. Each includes one reading of the clock.
pub type BenchResult = {
  name: Str;
  iterations: Int;
  total_ns: Int;
  mean_ns: Int;
  min_ns: Int;
  max_ns: Int;
  stddev_ns: Int;
}

/// Times one call of `work`.
pub fn run_bench(name: Str, work: fn()) -> BenchResult
  requires: !name.is_empty()
{
  run_bench_n(name, 1, work)
}

/// Times each of `iterations` calls of `work`.
pub fn run_bench_n(name: Str, iterations: Int, work: fn()) -> BenchResult
  requires: !name.is_empty() && iterations > 0
{
  var total = 0;
  var least = Int.max_value();
  var most = 0;
  // Welford's method, which loses no precision when the times are close together.
  var mean = 0.0;
  var squares = 0.0;
  for count in 1..=iterations {
    let start = time.monotonic_ns();
    work();
    let elapsed = time.monotonic_ns() - start;
    total += elapsed;
    least = least.min(elapsed);
    most = most.max(elapsed);
    let surprise = elapsed as Float64 - mean;
    mean += surprise / count as Float64;
    squares += surprise * (elapsed as Float64 - mean);
  }
  BenchResult{
    name: name,
    iterations: iterations,
    total_ns: total,
    mean_ns: total / iterations,
    min_ns: least,
    max_ns: most,
    stddev_ns: (squares / iterations as Float64).sqrt() as Int,
  }
}

/// Says which has the lower mean.
pub fn compare(first: BenchResult, second: BenchResult) -> Str
  ensures: result.contains(first.name) && result.contains(second.name)
{
  if first.mean_ns < second.mean_ns { return first.name + " is faster than " + second.name; }
  if second.mean_ns < first.mean_ns { return second.name + " is faster than " + first.name; }
  first.name + " and " + second.name + " are equal"
}

/// `value`, which the optimiser must compute, and of which it afterwards knows nothing.
#[unsafe_direct] #[inline]
pub fn black_box[T](mut value: T) -> T
  ensures: Sample.of(&result) == Sample.of(&value)@pre
{
  unsafe { asm("" : : "r"(&mut value as *T) : "memory"); }
  value
}

// Older spellings in `xiom.bench`, and its summaries of results.
module xiom.older.bench

use xiom.bench;
use xiom.bench.BenchResult;

pub use xiom.bench.black_box as bench_black_box_int;
pub use xiom.bench.run_bench_n as bench_run_avg;

/// The nanoseconds that one call of `work` takes.
pub fn bench_time_fn(work: fn()) -> Int
  ensures: result >= 0
{
  bench.run_bench("work", work).total_ns
}

/// The shortest call in any result, or 0 if there is none.
pub fn bench_min_ns(results: Slice[BenchResult]) -> Int
  ensures: results.all(|each| result <= each.min_ns)
{
  results.iter().map(|each| each.min_ns).min().unwrap_or(0)
}

/// The longest call in any result, or 0 if there is none.
pub fn bench_max_ns(results: Slice[BenchResult]) -> Int
  ensures: results.all(|each| result >= each.max_ns)
{
  results.iter().map(|each| each.max_ns).max().unwrap_or(0)
}

/// The time of all the results together.
pub fn bench_total_ns(results: Slice[BenchResult]) -> Int
  ensures: results.is_empty() => result == 0
{
  results.iter().map(|each| each.total_ns).sum()
}

/// The middle one of the means, the lower of two, or 0 if there is none.
pub fn bench_median_ns(results: Slice[BenchResult]) -> Int
  ensures: results.is_empty() => result == 0
{
  var means = results.iter().map(|each| each.mean_ns).collect();
  means.sort();
  means.get((means.len() - 1) / 2).unwrap_or(0)
}

/// A line for each result, with its name, mean, extremes and count.
pub fn bench_report(results: Slice[BenchResult]) -> Str
  ensures: result.is_empty() == results.is_empty()
{
  let line = |each: BenchResult| {
    each.name + ": " + bench_human_ns(each.mean_ns) + " (min " + bench_human_ns(each.min_ns)
      + ", max " + bench_human_ns(each.max_ns) + ", " + each.iterations.to_str() + " iterations)\n"
  };
  results.iter().map(line).join("")
}

/// A line for each result, with its name and mean.
pub fn bench_report_simple(results: Slice[BenchResult]) -> Str
  ensures: results.all(|each| result.contains(each.name))
{
  results.iter().map(|each| each.name + ": " + bench_human_ns(each.mean_ns) + "\n").join("")
}

/// How many calls fit in a second, or 0 if the clock saw no time pass.
pub fn bench_ops_per_sec_ns(timing: &BenchResult) -> Int
  ensures: timing.mean_ns > 0 => result * timing.mean_ns <= 1_000_000_000
{
  (1_000_000_000).checked_div(timing.mean_ns).unwrap_or(0)
}

/// The share of the baseline's mean that the candidate saves, in percent, or 0 if that mean is.
pub fn bench_faster_percent(baseline: &BenchResult, candidate: &BenchResult) -> Int
  ensures: baseline.mean_ns == candidate.mean_ns => result == 0
{
  ((baseline.mean_ns - candidate.mean_ns) * 100).checked_div(baseline.mean_ns).unwrap_or(0)
}

/// Such as `850ns`, `1.2us`, `3.4ms` or `5.6s`. The decimal is truncated.
pub fn bench_human_ns(nanoseconds: Int) -> Str
  ensures: result.ends_with("s")
{
  for (size, unit) in [(1_000_000_000, "s"), (1_000_000, "ms"), (1000, "us")] {
    if nanoseconds >= size {
      return (nanoseconds / size).to_str() + "." + (nanoseconds / (size / 10) % 10).to_str() + unit;
    }
  }
  nanoseconds.to_str() + "ns"
}

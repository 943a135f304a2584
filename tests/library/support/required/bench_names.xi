// What existing programs call in `xiom.bench`, with the types that they expect.
use xiom.bench;

fn has_bench_result_name_field(a: BenchResult) { let _: Str = a.name; }
fn has_bench_result_iterations_field(a: BenchResult) { let _: Int = a.iterations; }
fn has_bench_result_total_ns_field(a: BenchResult) { let _: Int = a.total_ns; }
fn has_bench_result_mean_ns_field(a: BenchResult) { let _: Int = a.mean_ns; }
fn has_bench_result_min_ns_field(a: BenchResult) { let _: Int = a.min_ns; }
fn has_bench_result_max_ns_field(a: BenchResult) { let _: Int = a.max_ns; }
fn has_bench_result_stddev_ns_field(a: BenchResult) { let _: Int = a.stddev_ns; }
fn has_run_bench(a: Str, b: fn()) { let _: BenchResult = bench.run_bench(a, b); }
fn has_run_bench_n(a: Str, b: Int, c: fn()) { let _: BenchResult = bench.run_bench_n(a, b, c); }
fn has_compare(a: BenchResult, b: BenchResult) { let _: Str = bench.compare(a, b); }
fn has_black_box(a: Int) { let _: Int = bench.black_box(a); }
fn has_bench_run_avg(a: Str, b: Int, c: fn()) { let _: BenchResult = bench.bench_run_avg(a, b, c); }
fn has_bench_time_fn(a: fn()) { let _: Int = bench.bench_time_fn(a); }
fn has_bench_black_box_int(a: Int) { let _: Int = bench.bench_black_box_int(a); }
fn has_bench_min_ns(a: Vec[BenchResult]) { let _: Int = bench.bench_min_ns(a); }
fn has_bench_max_ns(a: Vec[BenchResult]) { let _: Int = bench.bench_max_ns(a); }
fn has_bench_total_ns(a: Vec[BenchResult]) { let _: Int = bench.bench_total_ns(a); }
fn has_bench_median_ns(a: Vec[BenchResult]) { let _: Int = bench.bench_median_ns(a); }
fn has_bench_report(a: Vec[BenchResult]) { let _: Str = bench.bench_report(a); }
fn has_bench_report_simple(a: Vec[BenchResult]) { let _: Str = bench.bench_report_simple(a); }
fn has_bench_ops_per_sec_ns(a: &BenchResult) { let _: Int = bench.bench_ops_per_sec_ns(a); }
fn has_bench_faster_percent(a: &BenchResult, b: &BenchResult) { let _: Int = bench.bench_faster_percent(a, b); }
fn has_bench_human_ns(a: Int) { let _: Str = bench.bench_human_ns(a); }

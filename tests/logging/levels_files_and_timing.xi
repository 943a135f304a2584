// The log keeps to its threshold and its file, and a benchmark times every call.
use xiom.bench;
use xiom.io;
use xiom.log;
use xiom.log.LogLevel;
use xiom.serialize;
use xiom.time;
use xiom.time.Instant;

fn main() {
  log.debug("hidden");
  log.info("shown");
  time.sleep_ms(2);
  let start = Instant.now();
  log.set_level(LogLevel.Trace);
  log.trace("first");
  log.fatal("second");
  let entries = log.entries_since(start);
  assert(entries.len() == 2 && entries[0].message == "second" && log.get_level() == LogLevel.Trace);
  log.clear_log();
  assert(log.entries_since(start).is_empty() && log.set_output("no/such/folder").is_err());
  log.set_output("log.json").unwrap();
  log.set_output_json(true);
  log.warn("a \"quoted\"\nline");
  let line = serialize.json_parse(io.read_file("log.json").unwrap()).unwrap();
  io.println(line.get("level").unwrap().to_str() + line.get("message").unwrap().to_str());

  let slow = bench.run_bench_n("slow", 3, || time.sleep_ms(bench.black_box(2)));
  assert(slow.min_ns >= 1_000_000 && slow.min_ns <= slow.mean_ns && slow.mean_ns <= slow.max_ns);
  io.println(bench.compare(slow, bench.BenchResult{ name: "quick", mean_ns: 1, ..slow }));
}

// What the workloads share.
module timing

use xiom.bench;
use xiom.io;
use xiom.time;

const BATCH_NANOSECONDS: Int = 1_000_000;
const TOTAL_NANOSECONDS: Int = 30_000_000;

/// A number below 2^30 that looks random.
pub fn scramble(n: Int) -> Int {
  let mixed = n as UInt * 0x9e3779b97f4a7c15;
  ((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 34) as Int
}

/// Reports the best batch of rounds. `work` is given `state` and the number of its round.
pub fn measure_with[S](state: S, work: impl fn(&mut S, Int) -> Int) {
  let checksum = work(&mut state, 0);
  let begun = time.monotonic_ns();
  var round = 1;
  var repeats = 1;
  var best = Float64.max_value();
  while round <= 3 || time.monotonic_ns() - begun < TOTAL_NANOSECONDS {
    let start = time.monotonic_ns();
    for each in round..round + repeats { bench.black_box(work(&mut state, each)); }
    let elapsed = time.monotonic_ns() - start;
    best = best.min(elapsed as Float64 / repeats as Float64);
    round += repeats;
    if elapsed < BATCH_NANOSECONDS { repeats *= 2; }
  }
  io.println(checksum.to_str() + " " + best.to_str());
}

pub fn measure(work: impl fn(Int) -> Int) { measure_with(0, |_, round| work(round)); }

/// Gives `work` a text of `size` words, and the round.
pub fn on_words(size: Int, work: impl fn(Str, Int) -> Int) {
  let text = |first: Int| {
    (first..first + size).map(|n| "w" + (scramble(n) % (size / 4)).to_str() + " ").join("")
  };
  let texts = (0..(100_000 / size).max(1)).map(|each| text(each * size)).collect();
  measure_with(texts, |texts, round| work(texts[round % texts.len()], round));
}

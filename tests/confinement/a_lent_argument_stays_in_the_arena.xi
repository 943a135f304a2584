// The struct only shares the row of a temporary, which still owns that after the call.
use xiom.io;

type Pair = { first: Vec[Int]; second: Vec[Int]; }

fn pair() -> Pair { Pair{ first: [1, 2], second: [3] } }

fn record(pair: Pair, log: &mut Vec[Str]) { log.push(pair.first.to_str() + pair.second); }

fn main() {
  var (log, kept) = (["start"], [pair()]);
  unsafe { record(Pair{ first: pair().first, second: kept[0].second }, &mut log); }
  io.println(log);
}

// flags: --strict
// A type that is needed before anything has decided it is found from a later statement.
use xiom.io;

type Item = { name: Str; score: Int; }

fn main() {
  let items = [Item{ name: "a", score: 3 }, Item{ name: "b", score: 9 }, Item{ name: "c", score: 4 }];
  var best = None;
  for item in items {
    if best is Some(leader) && leader.score > item.score { continue; }
    best = Some(item);
  }
  io.println(best.unwrap().name);

  var seen = Vec.new();
  for word in ["x", "yy"] {
    if !seen.is_empty() { io.println(seen[0].len() + 10); }
    seen.push(word);
  }
  let lengths = seen.iter().map(|word| word.len());
  io.println(lengths.sum());
  let double = |x| x * 2;
  io.println(double(1.25));
  var groups = Map.new();
  groups.get_or_insert("k", Vec.new()).push(7 as UInt8);
  io.println(groups.get("k").unwrap()[0] + 250);
}

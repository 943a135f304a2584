// `map[key] = value` adds a key. Any other use of `map[key]` needs it to be there.
// exit: 1
// stderr: the map has no such key
use xiom.collections.BTreeMap;
use xiom.io;

type Registry = { by_name: Map[Str, Map[Int, Vec[Str]]]; }

fn Registry.note(name: Str, number: Int) {
  if !by_name.contains_key(name) { by_name[name] = Map.new(); }
  by_name[name][number] = [name];
}

fn count(totals: &mut Map[Str, UInt8], word: Str) { totals[word] = totals.get_or(word, 0) + 1; }

fn main() {
  var totals = Map.new();
  for word in ["b", "a", "b"] { count(&mut totals, word); }
  (totals["a"], totals["c"]) = (totals["b"], totals["a"]);
  io.println(totals);

  var registry = Registry{ by_name: Map.new() };
  registry.note("x", 1);
  registry.note("x", 2);
  io.println(registry.by_name);

  var squares = BTreeMap.new();
  for n in [3, 1, 2] { squares[n] = n * n; }
  io.println(squares.values());
  totals["d"] += 1;
}

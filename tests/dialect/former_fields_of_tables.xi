// `map.keys[i]`, `map.values[i]` and `set.items[i]` reach one entry, past any holes.
fn main() {
  var m = Map[Str, Vec[Int]].new();
  for k in ["a", "b", "c", "d"] { m.insert(k, [1]); }
  m.remove("b");
  m.remove("a");
  m.insert("a", []);
  m.values[0].push(2);
  m.values[1] = [m.keys.len()];
  var i = 0;
  while i < m.keys.len() {
    io.println(m.keys[i] + m.values[i]);
    i += 1;
  }
  var s = Set[Int].new();
  s.insert(4);
  io.println(s.items[0] + s.items.len());
  m.remove(m.keys[0]);
  io.println(m.len());
  io.println(m.get_or("zz", []).len() + m.get("d").unwrap_or([])[0]);
}

// stage0
// Under seeded insertions, removals and clears, a Map has the entries and the order of a list.
use xiom.io;

fn next(state: &mut UInt64, limit: Int) -> Int {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  (*state >> 33) as Int % limit
}

fn run(seed: UInt64, key_count: Int, steps: Int) {
  var state = seed;
  var map = Map[Str, Int].new();
  var keys = Vec[Str].new();
  var values = Vec[Int].new();
  for step in 0..steps {
    let key = "key " + next(&mut state, key_count).to_str();
    let place = keys.index_of(&key);
    assert(map.contains_key(&key) == place.is_some());
    // Long runs of one kind make the table grow, and then shrink.
    let removes = next(&mut state, 100) < (if step / 3000 % 2 == 0 { 20 } else { 98 });
    if step % 7001 == 7000 {
      map.clear();
      keys.clear();
      values.clear();
    } elif removes {
      let index = place.unwrap_or(-1);
      keys.remove(index);
      assert(map.remove(&key) == values.remove(index));
    } else {
      map.insert(key, step);
      if place is Some(index) { values[index] = step; } else { keys.push(key); values.push(step); }
    }
    assert(map.len() == keys.len());
    if step % 50 == 0 { assert(map.keys() == keys && map.values() == values && map.clone() == map); }
  }
}

fn main() {
  run(1, 5, 8000);
  run(2, 60, 8000);
  run(3, 600, 15000);
  var squares = Map[(Int, Int), Int].new();
  for n in 0..100000 { *squares.get_or_insert((n % 300, n % 7), 0) += 1; }
  io.println(squares.len());
  io.println(squares.get_or(&(0, 0), -1));
  var seen = Set[Int].new();
  for n in [3, 1, 3, 2] { io.print(seen.insert(n).to_str() + " "); }
  for n in seen { io.print(n); }
  io.println("");
}

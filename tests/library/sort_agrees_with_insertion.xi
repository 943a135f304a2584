// stage0
// At every length up to 200, `sort_by` gives what a plain insertion sort gives, ties included. An
// order that contradicts itself loses no element.
use xiom.io;

fn next(state: &mut UInt64, limit: Int) -> Int {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  (*state >> 33) as Int % limit
}

fn main() {
  var state: UInt64 = 7;
  for round in 0..600 {
    let length = round % 200;
    var pairs = Vec[(Int, Int)].new();
    var model = Vec[(Int, Int)].new();
    for index in 0..length {
      // Keys with some ties, then with many, then mostly in order.
      var key = next(&mut state, if round / 200 == 1 { 3 } else { 1 + length / 2 });
      if round >= 400 && index < length * 3 / 4 { key = index / 2; }
      let pair = (key, index);
      pairs.push(pair);
      var place = model.len();
      while place > 0 && model[place - 1].0 > pair.0 { place -= 1; }
      model.insert(place, pair);
    }
    pairs.sort_by(fn(left: &(Int, Int), right: &(Int, Int)) -> Int { left.0 - right.0 });
    assert(pairs == model);
    pairs.sort_by(fn(left: &(Int, Int), right: &(Int, Int)) -> Int { (left.1 * 7 + right.1 * 3) % 5 - 2 });
    pairs.sort();
    assert(pairs == model);
    for index in 0..length { assert(pairs.binary_search(&model[index]) == Ok(index)); }
  }
  var words = ["pear", "", "fig", "Fig", "figs"];
  words.sort();
  io.println(words.join("|"));
  io.println(words.binary_search(&"g").unwrap_err());
}

// Builds a text, splits it into words, and counts them in a map.
use xiom.io;

fn main() {
  var seed = 42;
  var text = "";
  for _ in 0..200000 {
    seed = (seed * 1103515245 + 12345) % 2147483648;
    let number = (seed >> 8) % 150 * ((seed >> 20) % 150);
    text += "w" + number.to_str() + " ";
  }
  var total = 0;
  for round in 0..40 {
    var counts = Map[Str, Int].new();
    for word in text.split(" ") { *counts.get_or_insert(word, 0) += 1; }
    for (word, count) in counts { total += word.len() * count * count; }
    total += counts.get(&("w" + round.to_str())).unwrap_or(0);
  }
  io.println(total.to_str());
}

// stage0
// Strings built at run time are equal keys by content, and a Map keeps insertion order as it grows.
use xiom.io;

fn main() {
  var words = Vec[Str].new();
  for i in 0..500 { words.push("w" + (i * i % 37).to_str()); }
  var counts = Map[Str, Int].new();
  for word in words {
    let seen = counts.get(&word).unwrap_or(0);
    counts.insert(word, seen + 1);
  }
  var line = "";
  for (word, count) in counts { line += word + "=" + count.to_str() + ";"; }
  io.println(line);
  let absent = "w2";
  io.println(counts.len().to_str() + " " + line.len().to_str()
    + " " + counts.get(&absent).is_some().to_str());
}

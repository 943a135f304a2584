// flags: --strict
// What a user of Rust writes where the library gives a `Vec`, or takes a `Str`.
use xiom.io;

fn main() {
  let text = "one two\nthree";
  for (number, line) in text.lines().enumerate() { io.println(line + number); }
  io.println(text.split(' ').map(|part| part.len()).sum());
  var ages = Map[Str, Int].new();
  ages.insert("a", 3);
  ages.insert("bc", 4);
  io.println(ages.values().sum().to_str() + ages.keys().filter(|key| key.len() > 1).count());
  for letter in ['o', 'z'] {
    io.println(text.contains(letter).to_str() + " " + text.starts_with(letter));
  }
  io.println(text.replace('\n', ';') + text.find('t').unwrap());
}

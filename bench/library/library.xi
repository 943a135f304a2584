// The library's hot paths: library WORKLOAD SIZE REPEATS. It prints a checksum, as its twin does.
use xiom.async;
use xiom.env;
use xiom.io;
use xiom.io.File;

fn scramble(n: Int) -> Int { ((n as UInt * 0x9e3779b97f4a7c15) >> 20) as Int % 1_000_000_007 }

fn map_of_integers(size: Int) -> Int {
  var map = Map[Int, Int].new();
  for n in 0..size { map.insert(scramble(n), n); }
  var sum = 0;
  for n in 0..2 * size { sum += map.get_or(&scramble(n), 1); }
  for n in 0..size / 2 { map.remove(&scramble(n)); }
  sum + map.len()
}

fn map_of_words(text: Str) -> Int {
  var counts = Map[Str, Int].new();
  for word in text.split(" ") { *counts.get_or_insert(word, 0) += 1; }
  counts.len()
}

fn sort_integers(size: Int) -> Int {
  var numbers = (0..size).map(scramble).collect();
  numbers.sort();
  numbers[size / 2]
}

fn sort_words(text: Str) -> Int {
  var words = text.split(" ");
  words.sort();
  words[words.len() / 2].len()
}

fn build(size: Int) -> Int {
  var text = "";
  for n in 0..size {
    text += if n % 3 == 0 { "fizz" } else { "a longer piece" };
    text.push(' ');
  }
  text.len()
}

fn search(text: Str) -> Int {
  var found = 0;
  var start = 0;
  while let Some(offset) = text.find_from("w777", start) {
    found += 1;
    start = offset + 4;
  }
  found
}

fn integer_text(size: Int) -> Int {
  (0..size).map(|n| scramble(n).to_str().parse_int().unwrap()).sum()
}

fn float_text(size: Int) -> Int {
  (0..size).map(|n| (scramble(n) as Float64 / 1000.0).to_str().parse_float().unwrap() as Int).sum()
}

fn file_lines(size: Int) -> Int {
  var output = File.create("lines.txt").unwrap();
  for _ in 0..size { output.write_str("one line of a file\n").unwrap(); }
  output.close().unwrap();
  var input = File.open("lines.txt").unwrap();
  var total = 0;
  while let Some(line) = input.next_line() { total += line.len(); }
  total
}

/// Each turn is two switches: to the task, and back.
fn task_switches(size: Int) -> Int {
  async.block_on(fn() { for _ in 0..size { async.yield_now(); } });
  size
}

fn main() {
  let arguments = env.args();
  let size = arguments[2].parse_int().unwrap();
  var text = "";
  if arguments[1].ends_with("words") {
    for n in 0..size { text += "w" + (scramble(n) % (size / 4)).to_str() + " "; }
  }
  var checksum = 0;
  for _ in 0..arguments[3].parse_int().unwrap() {
    checksum += match arguments[1] {
      "map-integers" => map_of_integers(size),
      "map-words" => map_of_words(text),
      "sort-integers" => sort_integers(size),
      "sort-words" => sort_words(text),
      "build-text" => build(size),
      "split-words" => text.split(" ").len(),
      "search-words" => search(text),
      "integer-text" => integer_text(size),
      "float-text" => float_text(size),
      "file-lines" => file_lines(size),
      "task-switches" => task_switches(size),
      other => panic("no workload is called " + other),
    };
  }
  io.println(checksum);
}

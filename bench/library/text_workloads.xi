// Making, searching and parsing text.
module text_workloads

use timing.*;
use xiom.bench.black_box;
use xiom.error;
use xiom.fmt;
use xiom.path.Path;
use xiom.regex.Regex;
use xiom.serialize;
use xiom.time;

const MIXED: Str = "plain words, größer, 文字 ";

fn build(size: Int) -> Int {
  var text = "";
  for n in 0..size {
    text += if n % 3 == 0 { "fizz" } else { "a longer piece" };
    text.push(' ');
  }
  black_box(text).len()
}

fn search(text: Str) -> Int {
  var found = 0;
  var start = 0;
  while let Some(offset) = text.find_from("w177", start) {
    found += 1;
    start = offset + 4;
  }
  found
}

fn each_number(size: Int, work: impl fn(Int) -> Int) {
  measure(|round| (round * size..(round + 1) * size).map(|n| work(scramble(n))).sum());
}

fn records(size: Int) -> Str {
  let record = |n: Int| {
    let share = (scramble(n) % 1000) as Float64 / 8.0 + 0.01;
    let pattern = "{\"id\": {}, \"mail\": \"user{}@example.org\", \"tags\": [true, {}, \"x\"]}";
    fmt.format3(pattern, scramble(n), n, share.to_fixed(3))
  };
  "[" + (0..size).map(record).join(",\n") + "]"
}

fn on_records(pattern: Str, size: Int, work: impl fn(&Regex, Str) -> Int) {
  let text = records(size);
  measure_with(Regex.new(pattern).unwrap(), |regex, _| work(regex, text));
}

fn count_matches(pattern: Str, size: Int) {
  on_records(pattern, size, |regex, text| regex.match_count(text));
}

pub fn run(name: Str, size: Int) {
  match name {
    "string/build" => measure(|_| build(size)),
    "string/split" => on_words(size, |text, _| black_box(text.split(" ")).len()),
    "string/search" => on_words(size, |text, _| search(text)),
    "string/contains" => on_words(size, |text, _| text.contains("w17w") as Int),
    "string/replace" => on_words(size, |text, _| black_box(text.replace("w1", "one")).len()),
    "string/characters" => on_words(size, |text, _| text.chars().count()),
    "convert/integers" => each_number(size, |n| n.to_str().parse_int().unwrap()),
    "convert/floats" =>
      each_number(size, |n| (n as Float64 / 1000.0).to_str().parse_float().unwrap() as Int),
    "convert/long-floats" => each_number(size, |n| {
      serialize.json_number(n as Float64 / 7.0).parse_float().unwrap() as Int
    }),
    "convert/fixed" => each_number(size, |n| black_box((n as Float64 / 7.0).to_fixed(2)).len()),
    "fmt/format" => each_number(size, |n| black_box(fmt.format2("item {} of {}", n, size)).len()),
    "path/join" => each_number(size, |n| {
      let path = Path.new("/usr/share").join(if n % 2 == 0 { "a/b.txt" } else { "c.xi" });
      path.extension().unwrap().len()
    }),
    "time/dates" => each_number(size, |n| {
      let date = time.timestamp_to_date(n);
      date.year + date.day
    }),
    "serialize/parse" => {
      let text = records(size);
      measure(|_| serialize.json_parse(text).unwrap().as_array().unwrap().len());
    }
    "serialize/write" => {
      let parsed = serialize.json_parse(records(size)).unwrap();
      measure_with(parsed, |value, _| black_box(value.to_str()).is_empty() as Int);
    }
    "regex/literal" => count_matches("user7\\d*@", size),
    "regex/classes" => count_matches("\\w+@\\w+\\.[a-z]+", size),
    "regex/choice" => count_matches("\\b(true|false|[0-9]+\\.[0-9]+)\\b", size),
    "regex/groups" => on_records("(\\w+)@(\\w+)\\.org", size, |regex, text| {
      var total = 0;
      for groups in regex.captures_all(text) { total += groups.get(1).unwrap().text.len(); }
      total
    }),
    "regex/lines" => {
      let regex = Regex.new("^\\{\"id\": [0-9]*7,").unwrap();
      measure_with(
        records(size).lines(),
        |lines, _| lines.iter().filter(|line| regex.is_match(*line)).count(),
      );
    }
    "string/concatenate" => each_number(size, |n| {
      black_box(black_box("name-") + if n % 2 == 0 { "even" } else { "rather odd" } + ".txt").len()
    }),
    "string/join" =>
      measure_with(records(size).split(" "), |parts, _| black_box(parts.join(", ")).len()),
    "string/lines" => measure_with(records(size), |text, _| black_box(text.lines()).len()),
    "string/fields" => measure_with(records(size), |text, _| black_box(text.split(", ")).len()),
    "string/words" => on_words(size, |text, _| black_box(text.split_whitespace()).len()),
    "string/search-back" => on_words(size, |text, _| text.rfind("w17w").is_some() as Int),
    "string/upper-case" => on_words(size, |text, _| black_box(text.to_uppercase()).len()),
    "string/decode" => measure_with(MIXED.repeat(size), |text, _| {
      text.chars().filter(|letter| *letter > 'm').count()
    }),
    "char/classes" => on_words(size, |text, _| text.chars().filter(|each| each.is_digit()).count()),
    "convert/radix" => each_number(size, |n| n.to_str_radix(16).parse_int_radix(16).unwrap()),
    "convert/any-floats" => each_number(size, |n| {
      let value = Float64.from_bits(n as UInt64 * 0x1_0000_0001 + (1 << 60));
      (serialize.json_number(value).parse_float().unwrap().to_bits() & 255) as Int
    }),
    "error/context" => each_number(size, |n| {
      let outcome = if n % 2 == 0 { Ok(n) } else { Err("it is odd") };
      error.context(black_box(outcome), "cannot halve").unwrap_or_else(|text| text.len())
    }),
    _ => panic("no workload is called " + name),
  }
}

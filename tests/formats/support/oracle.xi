// Answers each line of the file `questions`, for the suite that compares this with Rust crates.
// A line is `json TEXT` or `regex PATTERN TEXT`, with the operands in hexadecimal.
use xiom.encoding;
use xiom.io;
use xiom.regex.Regex;
use xiom.serialize;

fn operand(hex: Str) -> Str { Str.from_utf8(&encoding.hex_decode(hex).unwrap()) }

fn json(text: Str) -> Option[Str] { Some(serialize.json_parse(text).ok()?.to_str()) }

fn regex(pattern: Str, text: Str) -> Option[Str] {
  let regex = Regex.new(pattern).ok()?;
  let matches = regex.captures_all(text);
  assert(regex.is_match(text) == !matches.is_empty() && regex.match_count(text) == matches.len());
  // Pike's machine, which large patterns fall back on, must agree with the automata.
  var plain = regex.clone();
  plain.engine.automata = None;
  assert(plain.captures_all(text) == matches && plain.is_match(text) == !matches.is_empty());
  var answer = "";
  for captures in matches {
    for group in captures.groups {
      answer += group.map_or("-", |found| found.start.to_str() + ".." + found.end.to_str()) + " ";
    }
    answer += ";";
  }
  Some(answer)
}

fn main() {
  for line in io.read_file("questions").unwrap().lines() {
    let words = line.split(" ");
    let first = operand(words[1]);
    let answer = if words[0] == "json" { json(first) } else { regex(first, operand(words[2])) };
    io.println(answer.unwrap_or("refused"));
  }
}

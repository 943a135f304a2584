// Methods at their edges: nothing, one byte, the least and the greatest number.
use xiom.io;
use xiom.io.File;
use xiom.net;
use xiom.path.Path;
use xiom.regex.Regex;
use xiom.serialize.json_parse;

fn text() {
  assert("a b".splitn(9, "") == ["a", " ", "b"] && "abc".splitn(2, "") == ["a", "bc"]);
  assert("a,b".splitn(INT_MIN, ",").is_empty() && "a".pad_end(INT_MIN, '.') == "a");
  assert("é".pad_end(3, '.') == "é.." && "Ab".eq_ignore_ascii_case("aB"));
  assert(str_trim_start(" a ") == "a " && str_trim_end(" a ") == " a");
  assert(" \x01a\x1f\x0b long-enough!\tb ".split_whitespace() == ["\x01a\x1f", "long-enough!", "b"]);
  assert(["", ""].join("") == "" && ["", "a", ""].join("--") == "--a--" && Vec[Str].new().join(",") == "");
  let every = (0..0x11000).filter_map(int_to_char_safe).collect();
  assert(every.join("").chars().collect() == every);
  for code in 0..300 {
    let place = DIGITS.find((code as Char).to_lowercase().to_str());
    assert((code as Char).to_digit(36) == place);
  }
}

const DIGITS: Str = "0123456789abcdefghijklmnopqrstuvwxyz";

fn numbers() {
  for radix in 2..=36 {
    for number in [INT_MIN, -1, 0, 35, INT_MAX] {
      assert(number.to_str_radix(radix).parse_int_radix(radix) == Ok(number));
    }
  }
  assert(Int8.min_value().to_str_radix(2) == "-10000000" && UInt128.max_value().to_str_radix(16) == "f".repeat(32));
  assert((-1).to_hex(0) == "f".repeat(16) && (0).to_hex(-3) == "0" && (255 as UInt8).to_hex(4) == "00ff");
  for zeros in 0..19 {
    let power = (10).pow(zeros);
    assert(power.to_str() == "1" + "0".repeat(zeros) && (-power).to_str() == "-" + power.to_str());
    assert((power - 1).to_str() == if zeros == 0 { "0" } else { "9".repeat(zeros) });
  }
  assert(UInt64.max_value().to_str() == "18446744073709551615");
  assert(vec_avg(&[INT_MAX, INT_MAX]) == INT_MAX && vec_avg(&[-1, -2]) == -1);
  assert(vec_window_max(&[1, 3, 2], 2) == [3, 3] && vec_window_min(&[1], INT_MIN).is_empty());
}

fn positions() {
  var ages: Map[Str, Int] = [("a", 1), ("b", 2), ("c", 3)].into_iter().collect();
  ages.remove(&"a");
  *ages.value_at_mut(1) += 1;
  assert(*ages.key_at(0) == "b" && *ages.value_at(1) == 4);
  assert(*set_from_vec(&[5, 5, 6]).item_at(1) == 6);
  assert((1..5).reduce(|a, b| a - b) == Some(-8) && (0..0).reduce(|a, b| a).is_none());
  assert([INT_MIN, 0, INT_MAX].iter().map(|n| n.signum()).collect() == [-1, 0, 1]);
}

/// What comes before the literal that a search skips to.
fn patterns() {
  let found = |pattern: Str, text: Str| {
    Regex.new(pattern).unwrap().find_all(text).iter().map(|each| each.text).join("|")
  };
  assert(found("\\w+@\\w+", "@ a@@b@c é@x yy@z@w") == "b@c|yy@z");
  let groups = Regex.new("([b-é]){1,}[b-é]?(a*?)*\\d?\\b").unwrap().captures("cb1caa").unwrap();
  assert(groups.expand("$0 $1 $2") == "caa c aa");
  assert(found("[^ ]*::é", "é::é a::b::é ::é") == "é::é|a::b::é|::é");
  assert(found("\\b\\d+-x", "a12-x 3-x") == "3-x" && found("(a|bc)?--", "b--bc--") == "--|bc--");
}

fn paths() {
  let mixed = Path.new("a/b\\c.tar.gz");
  assert(mixed.components() == ["a", "b", "c.tar.gz"] && mixed.file_stem() == Some("c.tar"));
  assert(mixed.parent() == Some(Path.new("a/b")) && Path.new("").canonicalize().is_err());
  assert(mixed.with_extension("xz").to_str() == "a/b\\c.tar.xz");
}

fn files() -> Result[(), io.IOError] {
  var file = File.update("pieces")?;
  file.write_str("abcdefgh")?;
  file.seek(io.SeekFrom.Start(0))?;
  var two = Vec[UInt8].filled(2, 0);
  file.read_exact(&mut two)?;
  file.read_exact(&mut two)?;
  file.write_str("E")?;
  file.write_str("F")?;
  assert(Str.from_utf8(&two) == "cd" && file.read_to_string()? == "gh");
  assert(file.read_exact(&mut two).is_err() && io.read_file("pieces")? == "abcdEFgh");
  Ok(())
}

fn sockets() -> Result[(), net.NetError] {
  let listener = net.tcp_listen("127.0.0.1", 0)?;
  let client = net.tcp_connect("127.0.0.1", listener.port())?;
  client.set_nodelay(true)?;
  client.set_write_timeout(5000)?;
  client.write_all("abc".as_bytes())?;
  var bytes = Vec[UInt8].new();
  assert(listener.accept()?.0.read_some(&mut bytes, 1)? == 1 && bytes == [97]);
  assert(client.peer_addr() == "127.0.0.1:" + listener.port().to_str());
  Ok(())
}

fn main() {
  text();
  numbers();
  positions();
  patterns();
  paths();
  files().unwrap();
  sockets().unwrap();
  let parsed = json_parse("{\"a\": true}").unwrap();
  assert(parsed.as_object().unwrap()["a"].as_bool() == Some(true) && parsed.as_bool().is_none());
}

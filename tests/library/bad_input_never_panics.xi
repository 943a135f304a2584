// Seeded scraps of text go to everything that reads text, and edge values to what takes a number. Any
// answer will do, but a panic; the `heap` build also holds each function to its contract.
use xiom.encoding;
use xiom.fmt;
use xiom.io;
use xiom.net;
use xiom.path;
use xiom.path.Path;
use xiom.rand;
use xiom.regex;
use xiom.regex.Regex;
use xiom.serialize;
use xiom.time;

const SCRAPS: Str =
  "0|1|9|25|-|+|.|e|E|x|a|Z|=|==|%|%d|%s|%5|%.3f|%*|%Y|%m|%c|{|}|{}|[|]|(|)|\"|\\|\\u|d83d|:|,|/|//|..|@|#|?|*|^|$| |\t|\r|\n|\0|é|文|http://|null|9223372036854775807";

const EDGES: [9]Int = [INT_MIN, -65, -1, 0, 1, 2, 7, 64, INT_MAX];

fn scrap(scraps: &Vec[Str]) -> Str {
  let text = (0..rand.random_int(0, 7)).map(|_| *rand.pick(scraps).unwrap()).join("");
  // Sometimes a character is cut in two.
  text.slice(rand.random_int(-8, 1), text.len() + rand.random_int(-1, 8))
}

fn read_as_data(text: Str, other: Str, edge: Int) -> Int {
  let accepted: [21]Bool = [
    text.parse_int().is_ok(),
    text.parse_int_radix(edge).is_ok(),
    text.parse_float().is_ok(),
    io.parse_float(text).is_ok(),
    encoding.base64_decode(text).is_ok(),
    encoding.base64url_decode(text).is_ok(),
    encoding.base32_decode(text).is_ok(),
    encoding.text_to_binary(text, edge).is_ok(),
    encoding.url_decode(text).is_ok(),
    encoding.utf8_decode(text.as_bytes()).is_ok(),
    serialize.json_pretty(text).is_ok(),
    serialize.json_unescape(text).is_ok(),
    serialize.json_get_path(text, other).is_some(),
    serialize.varint_decode(text.as_bytes(), edge).is_ok(),
    net.parse_url(text).is_ok(),
    time.strptime(text, other).is_ok,
    fmt.sprintf_i2(text, edge, 1).is_ok(),
    fmt.sprintf_f1(text, edge as Float64).is_ok(),
    fmt.sprintf_s1(text, other).is_ok(),
    fmt.sscanf_ints(text, other).is_ok() || fmt.sscanf(text, other).is_ok(),
    fmt.sscanf_floats(text, other).is_ok,
  ];
  accepted.iter().filter(|flag| *flag).count()
}

fn rewrite(text: Str, other: Str, edge: Int) -> Vec[Str] {
  let (name, width) = (Path.new(text), edge.min(80));
  var shortened = text;
  shortened.pop();
  [
    shortened,
    text.split(other).join(other).trim() + text.lines().join("") + text.replace(other, "-"),
    text.slice(edge, width) + text.splitn(edge, other).join("") + text.trim_matches(other),
    text.pad_start(width, 'é') + str_center(text, width) + str_pad_left(text, width, '.'),
    str_abbreviate(text, edge) + str_obfuscate(text, edge) + str_caesar(text, edge),
    str_title_case(str_reverse(str_escape(str_unescape(text)))) + str_translate(text, other, "x"),
    fmt.format_wrap(text, edge) + fmt.format_indent(text, width) + fmt.format1(text, edge),
    fmt.format_align_right(text, width) + fmt.format_hexdump(text.as_bytes(), width),
    fmt.format_pad_number(edge, width) + edge.to_hex(width) + (0.1).to_fixed(edge),
    path.normalize(text) + name.with_extension("x").to_str() + name.join(other).to_str(),
    serialize.json_string(text) + encoding.url_encode(text) + regex.regex_escape(text),
    time.datetime_from_epoch(edge).format(text),
  ]
}

fn main() {
  rand.seed_from_value(3);
  let scraps = SCRAPS.split("|");
  var (accepted, patterns) = (0, 0);
  for round in 0..6000 {
    let (text, other, edge) = (scrap(&scraps), scrap(&scraps), EDGES[round % 9]);
    accepted += read_as_data(text, other, edge);
    assert(rewrite(text, other, edge)[0].len() <= text.len());
    if round % 4 == 0 && Regex.new(text) is Ok(pattern) {
      assert(pattern.is_match(other) == pattern.captures(other).is_some());
      assert(pattern.replace_all(other, "") == pattern.expand_all(other, "$99"));
      patterns += 1;
    }
  }
  assert(accepted > 20_000 && accepted < 80_000 && patterns > 500);
  for name in ["", "a\0b", "no/such/file"] {
    assert(io.read_file(name).is_err() && io.write_file(name, "").is_err());
    assert(io.list_dir(name).is_err() && io.create_dir(name).is_err() && io.metadata(name).is_err());
    assert(io.copy_file(name, "copy").is_err() && io.File.append(name).is_err());
  }
}

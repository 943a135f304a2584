// The checksums, encodings and helpers that older programs call.
use xiom.bench;
use xiom.encoding;
use xiom.hash;
use xiom.rand;
use xiom.regex;
use xiom.serialize;

fn hashes() {
  let fox = "The quick brown fox jumps over the lazy dog".as_bytes();
  assert(hash.murmur3_32(fox, 0) == 0x2e4ff723 && hash.murmur3_32("".as_bytes(), 1) == 0x514e28b7);
  assert(hash.xxhash32(fox, 0) == 0xe85ea4de && hash.xxhash32("".as_bytes(), 0) == 0x02cc5d05);
  assert(hash.xxhash64(fox, 0).to_hex(16) == "0b242d361fda71bc");
  assert(hash.xxhash64("".as_bytes(), 0).to_hex(16) == "ef46db3751d8e999");
  let spam = "Nobody inspects the spammish repetition".as_bytes();
  assert(hash.xxhash64(spam, 0).to_hex(16) == "fbcea83c8a378bf1");
  assert(hash.fnv1_64("a".as_bytes()).to_hex(16) == "af63bd4c8601b7be");
  assert(hash.djb2("a") == 5381 * 33 + 97 && hash.sdbm("ab") == 97 * 65599 + 98);
}

fn encodings() {
  let texts = ["", "MY======", "MZXQ====", "MZXW6===", "MZXW6YQ=", "MZXW6YTB", "MZXW6YTBOI======"];
  for (length, text) in texts.iter().enumerate() {
    let bytes = "foobar".as_bytes().slice(0, length).to_vec();
    assert(encoding.base32_encode(&bytes) == text && encoding.base32_decode(text) == Ok(bytes));
  }
  for text in ["M", "MY=", "MZ======", "M1======", "========"] {
    assert(encoding.base32_decode(text).is_err());
  }
  assert(encoding.base64_decode_str(encoding.base64_encode_str("é")) == Ok("é"));
  assert(serialize.varint_encode(624485) == [0xe5, 0x8e, 0x26]);
  for value in [0, 127, 128, -1, INT_MAX, INT_MIN] {
    assert(serialize.varint_decode(&serialize.varint_encode(value), 0) == Ok(value));
  }
  assert(serialize.varint_decode([0x80], 0).is_err() && serialize.varint_decode([1], -1).is_err());
}

fn json() {
  let text = "{\"a\": {\"b\": [true, \"x\"]}}";
  assert(serialize.json_get_path(text, "a.b.1") == Some("\"x\""));
  assert(
    serialize.json_get_path(text, "a.b.2").is_none() && serialize.json_type_of(text) == "object",
  );
  assert(
    serialize.json_escape("a\"\n") == "a\\\"\\n" && serialize.json_unescape("a\\n") == Ok("a\n"),
  );
  assert(serialize.json_unescape("\"").is_err() && serialize.json_type_of("{") == "invalid");
}

fn main() {
  hashes();
  encodings();
  json();
  let pair = regex.Regex.new("(a)(b)?").unwrap();
  assert(regex.regex_extract_groups(&pair, "ca") == [Some("a"), Some("a"), None]);
  let snapshot = rand.state();
  let drawn = rand.random_fraction();
  rand.set_state(snapshot);
  assert(rand.random() == drawn);
  var generator = rand.Xorshift64.new(1);
  assert(generator.next_int() == 1082269761);
  assert([850, 1299, 3_400_000].iter().map(bench.bench_human_ns).join(" ") == "850ns 1.2us 3.4ms");
}

// Prints the best speed of digests, ciphers, bulk memory and parsers, on small and large inputs.
// `openssl speed -evp NAME -bytes SIZE` gives figures to compare the first two with.
use xiom.bench;
use xiom.crypto;
use xiom.crypto.AesGcm;
use xiom.encoding;
use xiom.hash;
use xiom.io;
use xiom.mem.bulk;
use xiom.regex.Regex;
use xiom.serialize;
use xiom.time;

extern "C" {
  fn memcpy(to: *UInt8, from: *UInt8, count: Int);
  fn memset(to: *UInt8, byte: Int32, count: Int);
  fn memcmp(left: *UInt8, right: *UInt8, count: Int) -> Int32;
  fn memchr(bytes: *UInt8, byte: Int32, count: Int) -> Int;
}

const BATCH_NANOSECONDS: Int = 500_000;

/// Two equal runs of bytes.
type Buffers = { first: Vec[UInt8]; second: Vec[UInt8]; }

/// `work` does its job the given number of times.
fn measure(name: Str, size: Int, work: impl fn(&mut Buffers, Int)) {
  var buffers = Buffers{ first: Vec[UInt8].filled(size, 1), second: Vec[UInt8].filled(size, 1) };
  var repeats = 1;
  var best = 0;
  for _ in 0..60 {
    let start = time.monotonic_ns();
    work(&mut buffers, repeats);
    let elapsed = (time.monotonic_ns() - start).max(1);
    best = best.max(size * repeats * 1000 / elapsed);
    if elapsed < BATCH_NANOSECONDS { repeats *= 2; }
  }
  io.println(name + " " + size.to_str() + " bytes: " + best.to_str() + " MB/s");
}

fn each[T](name: Str, size: Int, job: impl fn(&mut Buffers) -> T) {
  measure(name, size, fn(buffers: &mut Buffers, repeats: Int) {
    for _ in 0..repeats { bench.black_box(job(buffers)); }
  });
}

fn ciphers(size: Int) {
  let key = Vec[UInt8].filled(32, 2);
  let nonce = Vec[UInt8].filled(12, 3);
  let gcm = AesGcm.new(key.slice(0, 16)).unwrap();
  each("sha256", size, |it| crypto.sha256(&it.first));
  each("sha512", size, |it| crypto.sha512(&it.first));
  each("aes-128-gcm", size, |it| gcm.encrypt(&nonce, &it.first, &nonce));
  each("aes-256-gcm, new key", size, |it| crypto.aes_encrypt_gcm(&key, &nonce, &it.first, &nonce));
  each("chacha20-poly1305", size, |it| {
    var tag = Vec[UInt8].new();
    crypto.chacha20_poly1305_encrypt(&key, &nonce, &nonce, &it.first, &mut it.second, &mut tag)
  });
  each("crc32", size, |it| hash.crc32_ieee(&it.first));
  each("base64", size, |it| encoding.base64_encode(&it.first));
}

fn memory(size: Int) {
  each("bulk copy", size, |it| it.second.copy_bytes(&it.first));
  measure("libc copy", size, |it, repeats| unsafe {
    for _ in 0..repeats { bench.black_box(memcpy(&mut it.second[0], &it.first[0], size)); }
  });
  each("bulk fill", size, |it| it.second.fill_bytes(1));
  measure("libc fill", size, |it, repeats| unsafe {
    for _ in 0..repeats { bench.black_box(memset(&mut it.second[0], 1, size)); }
  });
  each("bulk compare", size, |it| bulk.compare(&it.first, &it.second));
  measure("libc compare", size, |it, repeats| unsafe {
    for _ in 0..repeats { bench.black_box(memcmp(&it.first[0], &it.second[0], size)); }
  });
  each("bulk find", size, |it| bulk.find(&it.first, 0));
  measure("libc find", size, |it, repeats| unsafe {
    for _ in 0..repeats { bench.black_box(memchr(&it.first[0], 0, size)); }
  });
}

fn parsers(records: Int) {
  let record = "{\"id\": 12345, \"mail\": \"ada@example.org\", \"tags\": [true, 2.5, \"x\"]}";
  let text = serialize.json_array(&Vec[Str].filled(records, record));
  let value = serialize.json_parse(text).unwrap();
  let address = Regex.new("\\w+@\\w+\\.[a-z]+").unwrap();
  each("json parse", text.len(), |it| serialize.json_parse(text));
  each("json write", text.len(), |it| value.to_str());
  each("regex", text.len(), |it| address.match_count(text));
}

fn main() {
  for size in [64, 16384] { ciphers(size); }
  for size in [256, 2048, 65536] { memory(size); }
  for records in [1, 1000] { parsers(records); }
}

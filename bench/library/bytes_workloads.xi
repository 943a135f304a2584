// Bulk memory, ciphers, checksums and encodings.
module bytes_workloads

use timing.*;
use xiom.bench.black_box;
use xiom.crypto;
use xiom.crypto.AesGcm;
use xiom.encoding;
use xiom.hash;
use xiom.mem.bulk;

const PAGE: Int = 4096;

const COPY: Int = 0;
const FILL: Int = 1;
const COMPARE: Int = 2;
const FIND: Int = 3;

/// Works on two equal runs, half a page apart, at the 16 alignments that the heap gives them.
/// The operation is a constant, so that it is part of the loop, as it is in the twin.
fn on_runs[const OPERATION: Int](size: Int) {
  let runs = (Vec[UInt8].filled(size + 2 * PAGE, 1), Vec[UInt8].filled(size + 2 * PAGE, 1));
  let first = unsafe { -(runs.0.as_ptr() as Int) & PAGE - 1 };
  let second = unsafe { -(runs.1.as_ptr() as Int) & PAGE - 1 };
  measure_with(runs, |runs, round| {
    var total = 0;
    let (left, right) = (runs.0.as_mut_slice(), runs.1.as_slice());
    for turn in round..round + 16 {
      let (to, from) = (first + 16 * (turn & 3), second + PAGE / 2 + 4 * (turn & 12));
      var (run, other) = (left.slice_mut(to, to + size), right.slice(from, from + size));
      match OPERATION {
        COPY => run.copy_bytes(other),
        FILL => run.fill_bytes(1),
        COMPARE => total += bulk.compare(run, other),
        _ => total += bulk.find(run, 0).is_none() as Int,
      }
    }
    total
  });
}

fn on_bytes(size: Int, work: impl fn(Slice[UInt8]) -> Int) {
  measure_with(random_bytes(size), |data, _| work(data.as_slice()));
}

fn random_bytes(size: Int) -> Vec[UInt8] { (0..size).map(|n| scramble(n) as UInt8).collect() }

fn seal(key_size: Int, size: Int) {
  let cipher = AesGcm.new(&Vec[UInt8].filled(key_size, 2)).unwrap();
  let nonce: [12]UInt8 = [3; 12];
  on_bytes(size, |data| cipher.encrypt(&nonce, data, Slice[UInt8].empty()).unwrap().1[0]);
}

fn seal_with_chacha(size: Int) {
  let key: [32]UInt8 = [2; 32];
  let nonce: [12]UInt8 = [3; 12];
  measure_with((random_bytes(size), Vec[UInt8].new(), Vec[UInt8].new()), |it, _| {
    crypto.chacha20_poly1305_encrypt(
      &key,
      &nonce,
      Slice[UInt8].empty(),
      &it.0,
      &mut it.1,
      &mut it.2,
    );
    it.2[0]
  });
}

pub fn run(name: Str, size: Int) {
  match name {
    "bulk/copy" => on_runs[COPY](size),
    "bulk/fill" => on_runs[FILL](size),
    "bulk/compare" => on_runs[COMPARE](size),
    "bulk/find" => on_runs[FIND](size),
    "crypto/sha256" => on_bytes(size, |data| crypto.sha256(data)[0]),
    "crypto/sha512" => on_bytes(size, |data| crypto.sha512(data)[0]),
    "crypto/aes-128-gcm" => seal(16, size),
    "crypto/aes-256-gcm" => seal(32, size),
    "crypto/chacha20-poly1305" => seal_with_chacha(size),
    "hash/crc32" => on_bytes(size, |data| hash.crc32_ieee(data)),
    "encoding/base64" => on_bytes(size, |data| black_box(encoding.base64_encode(data)).len()),
    "encoding/from-base64" => {
      let text = encoding.base64_encode(&random_bytes(size));
      measure(|_| encoding.base64_decode(text).unwrap()[size - 1]);
    }
    "encoding/hex" =>
      on_bytes(size, |data| encoding.hex_decode(encoding.hex_encode(data)).unwrap()[size - 1]),
    "encoding/percent" => {
      let text = Str.from_utf8(&random_bytes(size));
      measure(|_| encoding.url_encode(text).len());
    }
    "encoding/utf8" => {
      let text = "plain words, größer, 文字 ".repeat(size / 30);
      measure(|_| black_box(text).find_invalid_utf8().is_none() as Int);
    }
    _ => panic("no workload is called " + name),
  }
}

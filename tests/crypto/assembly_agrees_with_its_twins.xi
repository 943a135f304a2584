// Each routine in asm/ gives what its portable twin does, at every length and alignment.
use xiom.crypto;
use xiom.crypto.AesGcm;
use xiom.crypto.Sha256;
use xiom.crypto.chacha.Cipher;
use xiom.hash;
use xiom.io;
use xiom.mem.bulk;
use xiom.rand;

fn check_digest(message: Slice[UInt8]) {
  var whole = Sha256.portable();
  whole.update(message);
  var pieces = Sha256.new();
  let cut = rand.random_int(0, message.len());
  pieces.update(message.slice(0, cut));
  pieces.update(message.slice(cut, message.len()));
  assert(pieces.finish() == whole.finish());
}

fn check_cipher(data: &Vec[UInt8], length: Int) {
  let key = rand.random_bytes(16 + 8 * (length % 3));
  let nonce = rand.random_bytes(12);
  let aad = rand.random_bytes(length % 41);
  let message = data.slice(0, length);
  let portable = AesGcm.portable(&key).unwrap();
  let (sealed, tag) = portable.encrypt(&nonce, message, &aad).unwrap();
  assert(portable.decrypt(&nonce, &sealed, &tag, &aad).unwrap().as_slice() == message);
  let fast = AesGcm.new(&key).unwrap();
  for start in 0..16 {
    var shifted = Vec[UInt8].filled(start, 0);
    shifted.extend(message);
    shifted.extend(&sealed);
    let (ours, our_tag) = fast.encrypt(&nonce, shifted.slice(start, start + length), &aad).unwrap();
    assert(ours == sealed && our_tag == tag);
    let opened = fast.decrypt(&nonce, shifted.slice(start + length, shifted.len()), &tag, &aad);
    assert(opened.unwrap().as_slice() == message);
  }
}

fn check_stream_cipher(message: Slice[UInt8]) {
  let (key, nonce) = (rand.random_bytes(32), rand.random_bytes(12));
  var (sealed, tag, expected) = (Vec[UInt8].new(), Vec[UInt8].new(), Vec[UInt8].new());
  assert(crypto.chacha20_poly1305_encrypt(&key, &nonce, &key, message, &mut sealed, &mut tag));
  let portable = Cipher.portable(&key, &nonce, message.len()).unwrap();
  portable.apply(message, &mut expected);
  assert(sealed == expected && tag == portable.tag(&key, &sealed).to_vec());
}

/// Comparing whole buffers shows a write outside the run too.
fn check_bulk(data: &Vec[UInt8], start: Int, end: Int) {
  let run = data.slice(start, end);
  var fast = Vec[UInt8].filled(end + 80, 7);
  var portable = fast.clone();
  let offset = start * 5 % 64;
  fast.slice_mut(offset, offset + run.len()).copy_bytes(run);
  portable.slice_mut(offset, offset + run.len()).copy_bytes_portably(run);
  assert(fast == portable);
  if !run.is_empty() { fast[offset + rand.random_int(0, run.len() - 1)] ^= start as UInt8 << 3; }
  let other = fast.slice(offset, offset + run.len() + start % 2);
  let order = run.iter().zip(other.iter()).map(|(a, b)| a.compare(&b)).find(|order| *order != 0);
  assert(bulk.compare(run, other) == order.unwrap_or(-(start % 2)));
  assert(bulk.compare(run, other) == bulk.compare_portably(run, other));
  for byte in [data[end], data[(start + end) / 2], data[(end - 1).max(0)], 255] {
    assert(bulk.find(run, byte) == run.position(|each| each == byte));
    assert(bulk.find(run, byte) == bulk.find_portably(run, byte));
  }
  fast = portable.clone();
  fast.slice_mut(start, end).fill_bytes(200);
  portable.slice_mut(start, end).fill_bytes_portably(200);
  assert(fast == portable);
}

fn main() {
  rand.seed_from_value(1);
  let data = rand.random_bytes(9000);
  var lengths = [383, 384, 385, 511, 512, 513, 767, 768, 1000, 1152, 4096, 8191, 8192, 8500];
  for length in 0..=300 { lengths.push(length); }
  for length in lengths {
    check_cipher(&data, length);
    for start in 0..64 {
      let run = data.slice(start, start + length);
      if start < 16 { check_digest(run); }
      if start % 16 == length % 16 { check_stream_cipher(run); }
      assert(hash.crc32_ieee(run) == hash.crc32_ieee_portably(run));
      check_bulk(&data, start, start + length);
    }
  }
  io.println(lengths.len());
}

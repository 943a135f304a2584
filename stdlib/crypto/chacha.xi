// ChaCha20-Poly1305, of RFC 8439.
module xiom.crypto.chacha

use xiom.bytes;
use xiom.crypto.keys.constant_time_compare;
use xiom.crypto.poly1305.Poly1305;

const BLOCK: Int = 64;
/// Past this, the 32-bit counter would repeat.
const LONGEST_MESSAGE: Int = ((1 << 32) - 1) * BLOCK;

type Cipher = { start: [16]UInt32; }

/// Replaces the contents of `ciphertext` and `tag`. False, with both empty, unless the key has 32
/// bytes and the nonce 12. Never use a nonce twice with one key.
pub fn chacha20_poly1305_encrypt(
  key: Slice[UInt8],
  nonce: Slice[UInt8],
  aad: Slice[UInt8],
  plaintext: Slice[UInt8],
  ciphertext: &mut Vec[UInt8],
  tag: &mut Vec[UInt8],
) -> Bool {
  ciphertext.clear();
  tag.clear();
  if let Some(cipher) = Cipher.new(key, nonce, plaintext.len()) {
    cipher.apply(plaintext, ciphertext);
    tag.extend(&cipher.tag(aad, ciphertext.as_slice()));
    return true;
  }
  false
}

/// Replaces the contents of `plaintext`. False, with it empty, unless `tag` matches.
pub fn chacha20_poly1305_decrypt(
  key: Slice[UInt8],
  nonce: Slice[UInt8],
  aad: Slice[UInt8],
  ciphertext: Slice[UInt8],
  tag: Slice[UInt8],
  plaintext: &mut Vec[UInt8],
) -> Bool {
  plaintext.clear();
  if Cipher.new(key, nonce, ciphertext.len()) is Some(cipher)
    && constant_time_compare(tag, &cipher.tag(aad, ciphertext))
  {
    cipher.apply(ciphertext, plaintext);
    return true;
  }
  false
}

fn Cipher.new(key: Slice[UInt8], nonce: Slice[UInt8], length: Int) -> Option[Cipher] {
  if key.len() != 32 || nonce.len() != 12 || length > LONGEST_MESSAGE { return None; }
  var start: [16]UInt32;
  for index in 0..4 { start[index] = "expand 32-byte k".as_bytes().read_le[UInt32](4 * index); }
  for index in 0..8 { start[4 + index] = key.read_le[UInt32](4 * index); }
  for index in 0..3 { start[13 + index] = nonce.read_le[UInt32](4 * index); }
  Some(Cipher{ start: start })
}

#[inline]
fn quarter_round(words: &mut [16]UInt32, a: Int, b: Int, c: Int, d: Int) {
  words[a] += words[b];
  words[d] = (words[d] ^ words[a]).rotate_left(16);
  words[c] += words[d];
  words[b] = (words[b] ^ words[c]).rotate_left(12);
  words[a] += words[b];
  words[d] = (words[d] ^ words[a]).rotate_left(8);
  words[c] += words[d];
  words[b] = (words[b] ^ words[c]).rotate_left(7);
}

fn Cipher.block(&self, counter: Int) -> [64]UInt8 {
  var start = self.start;
  start[12] = counter as UInt32;
  var words = start;
  for _ in 0..10 {
    quarter_round(&mut words, 0, 4, 8, 12);
    quarter_round(&mut words, 1, 5, 9, 13);
    quarter_round(&mut words, 2, 6, 10, 14);
    quarter_round(&mut words, 3, 7, 11, 15);
    quarter_round(&mut words, 0, 5, 10, 15);
    quarter_round(&mut words, 1, 6, 11, 12);
    quarter_round(&mut words, 2, 7, 8, 13);
    quarter_round(&mut words, 3, 4, 9, 14);
  }
  var stream: [64]UInt8;
  for index in 0..16 { stream.write_le(4 * index, words[index] + start[index]); }
  stream
}

/// Fills the empty `output` with `input` plus the key stream.
fn Cipher.apply(&self, input: Slice[UInt8], output: &mut Vec[UInt8]) {
  output.extend(input);
  output.resize(input.len().next_multiple_of(BLOCK), 0);
  for index in 0..output.len() / BLOCK {
    let stream = self.block(1 + index);
    for word in 0..8 {
      let offset = index * BLOCK + 8 * word;
      output.write_le(offset, output.read_le[UInt64](offset) ^ stream.read_le[UInt64](8 * word));
    }
  }
  output.truncate(input.len());
}

fn Cipher.tag(&self, aad: Slice[UInt8], ciphertext: Slice[UInt8]) -> [16]UInt8 {
  var authenticator = Poly1305.new(&self.block(0));
  authenticator.absorb(aad);
  authenticator.absorb(ciphertext);
  authenticator.absorb_block(aad.len() as UInt64, ciphertext.len() as UInt64);
  authenticator.finish()
}

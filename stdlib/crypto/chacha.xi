// ChaCha20-Poly1305, of RFC 8439.
module xiom.crypto.chacha

use runtime.cpu;
use runtime.cpu.Feature;
use xiom.bytes;
use xiom.crypto.keys.constant_time_compare;
use xiom.crypto.poly1305.Poly1305;

extern "C" {
  fn xiom_asm_chacha_cipher_256(start: *UInt32, from: *UInt8, to: *UInt8, count: Int);
  fn xiom_asm_chacha_cipher_512(start: *UInt32, from: *UInt8, to: *UInt8, count: Int);
}

const BLOCK: Int = 64;
/// The bytes that the assembly takes at a step, with AVX2. AVX-512 takes twice as many.
const GROUP: Int = 6 * BLOCK;
/// Past this, the 32-bit counter would repeat.
const LONGEST_MESSAGE: Int = ((1 << 32) - 1) * BLOCK;

/// A key and a nonce, ready for one message.
#[opaque]
pub type Cipher = { start: [16]UInt32; uses_assembly: Bool; }

/// Replaces the contents of `ciphertext` and `tag`. False, with both empty, unless the key has 32
/// bytes and the nonce 12. Never use a nonce twice with one key.
pub fn chacha20_poly1305_encrypt(
  key: Slice[UInt8],
  nonce: Slice[UInt8],
  aad: Slice[UInt8],
  plaintext: Slice[UInt8],
  ciphertext: &mut Vec[UInt8],
  tag: &mut Vec[UInt8],
) -> Bool
  ensures: result => ciphertext.len() == plaintext.len() && tag.len() == 16
  ensures: result || ciphertext.is_empty() && tag.is_empty()
{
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
) -> Bool
  ensures: plaintext.len() == ciphertext.len() * result as Int
{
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
  Some(Cipher{ uses_assembly: cpu.has(Feature.Avx2), ..Cipher.portable(key, nonce, length)? })
}

/// For a message of `length` bytes, with no assembly. `None` if a size is wrong.
pub fn Cipher.portable(key: Slice[UInt8], nonce: Slice[UInt8], length: Int) -> Option[Cipher]
  ensures: result.is_some() => key.len() == 32 && nonce.len() == 12
{
  if key.len() != 32 || nonce.len() != 12 || length > LONGEST_MESSAGE { return None; }
  var start: [16]UInt32;
  for index in 0..4 { start[index] = "expand 32-byte k".as_bytes().read_le[UInt32](4 * index); }
  for index in 0..8 { start[4 + index] = key.read_le[UInt32](4 * index); }
  for index in 0..3 { start[13 + index] = nonce.read_le[UInt32](4 * index); }
  Some(Cipher{ start, uses_assembly: false })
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
pub fn Cipher.apply(&self, input: Slice[UInt8], output: &mut Vec[UInt8])
  requires: output.is_empty()
  ensures: output.len() == input.len()
{
  output.reserve(input.len() + BLOCK);
  if self.uses_assembly {
    if cpu.has(Feature.Avx512) { self.apply_groups(input, output, 2 * GROUP); }
    self.apply_groups(input, output, GROUP);
  }
  let done = output.len();
  output.extend(input.slice(done, input.len()));
  output.resize(input.len().next_multiple_of(BLOCK), 0);
  for index in done / BLOCK..output.len() / BLOCK {
    let stream = self.block(1 + index);
    for word in 0..8 {
      let offset = index * BLOCK + 8 * word;
      output.write_le(offset, output.read_le[UInt64](offset) ^ stream.read_le[UInt64](8 * word));
    }
  }
  output.truncate(input.len());
}

/// Goes on from where `output`, which has the room, ends, for as many groups of `size` as there are.
#[unsafe_direct]
fn Cipher.apply_groups(&self, input: Slice[UInt8], output: &mut Vec[UInt8], size: Int) {
  let count = (input.len() - output.len()) / size;
  if count <= 0 { return; }
  var start = self.start;
  start[12] = (1 + output.len() / BLOCK) as UInt32;
  unsafe {
    let (from, to) = (input.data + output.length, output.data + output.length);
    if size == GROUP {
      xiom_asm_chacha_cipher_256(&mut start[0], from, to, count);
    } else {
      xiom_asm_chacha_cipher_512(&mut start[0], from, to, count);
    }
  }
  output.length += count * size;
}

/// What proves that neither run was changed.
pub fn Cipher.tag(&self, aad: Slice[UInt8], ciphertext: Slice[UInt8]) -> [16]UInt8
  requires: ciphertext.len() <= LONGEST_MESSAGE
{
  var authenticator = Poly1305.new(&self.block(0), self.uses_assembly);
  authenticator.absorb(aad);
  authenticator.absorb(ciphertext);
  authenticator.absorb_block(aad.len() as UInt64, ciphertext.len() as UInt64);
  authenticator.finish()
}

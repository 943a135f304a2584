// AES-GCM, of NIST SP 800-38D, with 12-byte nonces and 16-byte tags.
module xiom.crypto.gcm

use runtime.cpu;
use runtime.cpu.Feature;
use xiom.bytes;
use xiom.crypto.aes;
use xiom.crypto.aes.RoundKeys;
use xiom.crypto.keys.constant_time_compare;

extern "C" {
  fn xiom_asm_gcm_substitute(word: UInt32) -> UInt32;
  fn xiom_asm_gcm_raise(key: *AesGcm);
  fn xiom_asm_gcm_absorb(key: *AesGcm, progress: *Progress, blocks: *UInt8, count: Int);
  fn xiom_asm_gcm_cipher(key: *AesGcm, progress: *Progress, from: *UInt8, to: *UInt8, count: Int);
  fn xiom_asm_gcm_groups(
    key: *AesGcm,
    progress: *Progress,
    from: *UInt8,
    to: *UInt8,
    count: Int,
    hashed: *UInt8,
  );
}

const BLOCK: Int = 16;
const GROUP: Int = 8 * BLOCK;
/// Past this, the 32-bit counter would repeat.
const LONGEST_MESSAGE: Int = ((1 << 32) - 2) * BLOCK;

/// A block as a big-endian number. Its top bit is the coefficient of x^0.
type Element = { low: UInt64; high: UInt64; }

/// A key that is ready for many messages. `asm/gcm.asm` knows the first two fields.
#[opaque]
pub type AesGcm = {
  keys: RoundKeys;
  /// The first powers of `hash_key`, in the form that the assembly multiplies by.
  powers: [8]Element;
  hash_key: Element;
  uses_assembly: Bool;
}

/// The next counter block, and the hash so far. `asm/gcm.asm` knows both.
type Progress = { counter: [4]UInt32; sum: [16]UInt8; }

/// Takes a key of 16, 24 or 32 bytes.
pub fn AesGcm.new(key: Slice[UInt8]) -> Result[AesGcm, Str]
  ensures: result.is_ok() == (key.len() is 16 | 24 | 32)
{
  prepare(key, cpu.has(Feature.Aes))
}

/// Like `new`, but it never uses the processor's AES instructions.
pub fn AesGcm.portable(key: Slice[UInt8]) -> Result[AesGcm, Str]
  ensures: result.is_ok() == (key.len() is 16 | 24 | 32)
{
  prepare(key, false)
}

/// The ciphertext and the tag. Never use a nonce twice with one key.
pub fn AesGcm.encrypt(
  &self,
  nonce: Slice[UInt8],
  plaintext: Slice[UInt8],
  aad: Slice[UInt8],
) -> Result[(Vec[UInt8], Vec[UInt8]), Str]
  ensures: result is Ok((sealed, tag)) => sealed.len() == plaintext.len() && tag.len() == BLOCK
{
  self.run(nonce, plaintext, aad, true)
}

/// The plaintext, if `tag` proves that nothing was changed.
pub fn AesGcm.decrypt(
  &self,
  nonce: Slice[UInt8],
  ciphertext: Slice[UInt8],
  tag: Slice[UInt8],
  aad: Slice[UInt8],
) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(opened) => opened.len() == ciphertext.len() && tag.len() == BLOCK
{
  let (plaintext, expected) = self.run(nonce, ciphertext, aad, false)?;
  if constant_time_compare(tag, &expected) { Ok(plaintext) } else { Err("the tag does not match") }
}

#[unsafe_direct]
fn substitute_by_assembly(word: UInt32) -> UInt32 { unsafe { xiom_asm_gcm_substitute(word) } }

#[unsafe_direct]
fn prepare(key: Slice[UInt8], uses_assembly: Bool) -> Result[AesGcm, Str] {
  if !(key.len() is 16 | 24 | 32) { return Err("an AES key has 16, 24 or 32 bytes"); }
  var words: [8]UInt32;
  for index in 0..key.len() / 4 { words[index] = key.read_le[UInt32](4 * index); }
  let substitute = if uses_assembly { substitute_by_assembly } else { aes.substitute_word };
  let zero = Element{ low: 0, high: 0 };
  let keys = RoundKeys.expand(words.slice(0, key.len() / 4), substitute);
  var gcm = AesGcm{ keys: keys, powers: [zero; 8], hash_key: zero, uses_assembly: uses_assembly };
  var start: Progress;
  gcm.hash_key = Element.read(&gcm.key_stream(&mut start), 0);
  if uses_assembly {
    gcm.powers[0] = gcm.hash_key.over_x();
    unsafe { xiom_asm_gcm_raise(&mut gcm); }
  }
  Ok(gcm)
}

/// The output and the tag. The hash is of the ciphertext, which is the output when encrypting.
fn AesGcm.run(
  &self,
  nonce: Slice[UInt8],
  input: Slice[UInt8],
  aad: Slice[UInt8],
  is_encrypting: Bool,
) -> Result[(Vec[UInt8], Vec[UInt8]), Str] {
  if nonce.len() != 12 { return Err("an AES-GCM nonce has 12 bytes"); }
  if input.len() > LONGEST_MESSAGE { return Err("the message is too long for AES-GCM"); }
  var progress: Progress;
  for index in 0..3 { progress.counter[index] = nonce.read_le[UInt32](4 * index); }
  progress.count();
  var tag = self.key_stream(&mut progress).to_vec();
  self.absorb(&mut progress, aad);
  var output = Vec[UInt8].with_capacity(input.len());
  let absorbed = self.cipher_groups(&mut progress, input, &mut output, is_encrypting);
  self.cipher(&mut progress, input.slice(output.len(), input.len()), &mut output);
  let ciphertext = if is_encrypting { output.as_slice() } else { input };
  self.absorb(&mut progress, ciphertext.slice(absorbed, input.len()));
  let lengths = Element{ low: input.len() as UInt64 * 8, high: aad.len() as UInt64 * 8 };
  self.absorb(&mut progress, &lengths.bytes());
  for index in 0..BLOCK { tag[index] ^= progress.sum[index]; }
  Ok((output, tag))
}

/// Ciphers and hashes in one pass, and gives the bytes that are hashed. `output` starts empty, with
/// room for `input`. When encrypting, the hash runs one group behind.
#[unsafe_direct]
fn AesGcm.cipher_groups(
  &self,
  progress: &mut Progress,
  input: Slice[UInt8],
  output: &mut Vec[UInt8],
  is_encrypting: Bool,
) -> Int {
  let lead = if is_encrypting { GROUP } else { 0 };
  let count = (input.len() - lead) / GROUP;
  if !self.uses_assembly || count <= 0 { return 0; }
  self.cipher(progress, input.slice(0, lead), output);
  let hashed = if is_encrypting { output.data } else { input.data };
  unsafe {
    xiom_asm_gcm_groups(self, progress, input.data + lead, output.data + lead, count, hashed);
  }
  output.length += count * GROUP;
  count * GROUP
}

/// Appends `input` plus the key stream to `output`.
#[unsafe_direct]
fn AesGcm.cipher(&self, progress: &mut Progress, input: Slice[UInt8], output: &mut Vec[UInt8]) {
  var done = 0;
  if self.uses_assembly {
    done = input.len() / BLOCK * BLOCK;
    output.reserve(done);
    unsafe {
      xiom_asm_gcm_cipher(self, progress, input.data, output.data + output.length, done / BLOCK);
    }
    output.length += done;
  }
  while done < input.len() {
    let stream = self.key_stream(progress);
    for offset in 0..BLOCK.min(input.len() - done) {
      output.push(input[done + offset] ^ stream[offset]);
    }
    done += BLOCK;
  }
}

/// The cipher of the counter, which then moves on.
#[unsafe_direct]
fn AesGcm.key_stream(&self, progress: &mut Progress) -> [16]UInt8 {
  var stream: [16]UInt8;
  if self.uses_assembly {
    unsafe {
      let block = &mut stream[0] as *UInt8;
      xiom_asm_gcm_cipher(self, progress, block, block, 1);
    }
  } else {
    let columns = self.keys.encrypt(progress.counter);
    for index in 0..4 { stream.write_le(4 * index, columns[index]); }
    progress.count();
  }
  stream
}

fn Progress.count(&mut self) { self.counter[3] = (self.counter[3].swap_bytes() + 1).swap_bytes(); }

/// Adds `data` to the hash, with zeros up to a whole block.
fn AesGcm.absorb(&self, progress: &mut Progress, data: Slice[UInt8]) {
  let whole = data.len() / BLOCK * BLOCK;
  self.absorb_blocks(progress, data.slice(0, whole));
  if whole < data.len() {
    var last: [16]UInt8;
    for offset in whole..data.len() { last[offset - whole] = data[offset]; }
    self.absorb_blocks(progress, &last);
  }
}

#[unsafe_direct]
fn AesGcm.absorb_blocks(&self, progress: &mut Progress, blocks: Slice[UInt8]) {
  if self.uses_assembly {
    unsafe { xiom_asm_gcm_absorb(self, progress, blocks.data, blocks.len() / BLOCK); }
    return;
  }
  var sum = Element.read(&progress.sum, 0);
  for index in 0..blocks.len() / BLOCK {
    sum = sum.plus(Element.read(blocks, index * BLOCK), 1).times(self.hash_key);
  }
  progress.sum = sum.bytes();
}

fn Element.read(bytes: Slice[UInt8], offset: Int) -> Element {
  let high = bytes.read_le[UInt64](offset).swap_bytes();
  Element{ low: bytes.read_le[UInt64](offset + 8).swap_bytes(), high: high }
}

fn Element.bytes(&self) -> [16]UInt8 {
  var bytes: [16]UInt8;
  bytes.write_le(0, self.high.swap_bytes());
  bytes.write_le(8, self.low.swap_bytes());
  bytes
}

/// Adds `other` if `bit` is 1, with no branch.
fn Element.plus(&self, other: Element, bit: UInt64) -> Element {
  Element{ low: self.low ^ other.low & -bit, high: self.high ^ other.high & -bit }
}

fn Element.times_x(&self) -> Element {
  let shifted = Element{ low: self.low >> 1 | self.high << 63, high: self.high >> 1 };
  shifted.plus(Element{ low: 0, high: 0xE1 << 56 }, self.low & 1)
}

fn Element.over_x(&self) -> Element {
  let shifted = Element{ low: self.low << 1, high: self.high << 1 | self.low >> 63 };
  shifted.plus(Element{ low: 1, high: 0xC2 << 56 }, self.high >> 63)
}

fn Element.times(&self, other: Element) -> Element {
  var product = Element{ low: 0, high: 0 };
  var factor = other;
  for word in [self.high, self.low] {
    for position in 0..64 {
      product = product.plus(factor, word >> 63 - position & 1);
      factor = factor.times_x();
    }
  }
  product
}

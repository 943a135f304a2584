// SHA-256 and SHA-512, of FIPS 180-4. They are one algorithm on words of two sizes.
module xiom.crypto.sha2

use runtime.cpu;
use runtime.cpu.Feature;
use xiom.bytes;

extern "C" {
  fn xiom_asm_sha256_compress(state: *UInt32, blocks: *UInt8, count: Int, constants: *UInt32);
}

/// The fractions of the square roots of the first primes. SHA-256 takes the upper halves.
const START: [8]UInt64 = [
  0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
  0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
];

/// The fractions of the cube roots of the first primes.
const CONSTANTS_512: [80]UInt64 = [
  0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC,
  0x3956C25BF348B538, 0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118,
  0xD807AA98A3030242, 0x12835B0145706FBE, 0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2,
  0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235, 0xC19BF174CF692694,
  0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
  0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5,
  0x983E5152EE66DFAB, 0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4,
  0xC6E00BF33DA88FC2, 0xD5A79147930AA725, 0x06CA6351E003826F, 0x142929670A0E6E70,
  0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED, 0x53380D139D95B3DF,
  0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
  0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30,
  0xD192E819D6EF5218, 0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8,
  0x19A4C116B8D2D0C8, 0x1E376C085141AB53, 0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8,
  0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373, 0x682E6FF3D6B2B8A3,
  0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
  0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B,
  0xCA273ECEEA26619C, 0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178,
  0x06F067AA72176FBA, 0x0A637DC5A2C898A6, 0x113F9804BEF90DAE, 0x1B710B35131C471B,
  0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC, 0x431D67C49C100D4C,
  0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817,
];

const CONSTANTS_256: [64]UInt32 = upper_halves();

fn upper_halves() -> [64]UInt32 {
  var halves: [64]UInt32;
  for round in 0..64 { halves[round] = (CONSTANTS_512[round] >> 32) as UInt32; }
  halves
}

/// A digest that takes its message a piece at a time. `Word` is `UInt32` or `UInt64`.
#[opaque]
pub type Sha2[Word] = {
  state: [8]Word;
  /// Starts with the bytes that do not fill a block yet.
  pending: [128]UInt8;
  length: Int;
  uses_assembly: Bool;
}

/// SHA-256, a piece at a time.
pub type Sha256 = Sha2[UInt32];

/// SHA-512, a piece at a time.
pub type Sha512 = Sha2[UInt64];

/// The digest of no bytes so far.
pub fn Sha2[Word].new() -> Sha2[Word]
  ensures: result.length == 0
{
  Sha2[Word]{ uses_assembly: cpu.has(Feature.Sha), ..Sha2[Word].portable() }
}

/// Like `new`, but it never uses the processor's SHA instructions.
pub fn Sha2[Word].portable() -> Sha2[Word]
  ensures: result.length == 0
{
  var state: [8]Word;
  for index in 0..8 { state[index] = (START[index] >> 64 - 8 * sizeof[Word]()) as Word; }
  Sha2[Word]{ state: state, pending: [0; 128], length: 0, uses_assembly: false }
}

/// The bytes in a block: 64 or 128.
pub fn Sha2[Word].block_size() -> Int
  ensures: result is 64 | 128
{
  16 * sizeof[Word]()
}

/// Adds `data` to the message.
pub fn Sha2[Word].update(&mut self, data: Slice[UInt8])
  ensures: self.length == self.length@pre + data.len()
{
  let block_size = Sha2[Word].block_size();
  let waiting = self.length % block_size;
  let head = ((block_size - waiting) % block_size).min(data.len());
  self.length += data.len();
  for offset in 0..head { self.pending[waiting + offset] = data[offset]; }
  if waiting + head == block_size {
    let block = self.pending;
    self.compress(block.slice(0, block_size));
  }
  let tail = data.len() - (data.len() - head) % block_size;
  self.compress(data.slice(head, tail));
  for offset in tail..data.len() { self.pending[offset - tail] = data[offset]; }
}

/// The digest of the message so far: 32 or 64 bytes. More may be added afterwards.
pub fn Sha2[Word].finish(&self) -> Vec[UInt8]
  ensures: result.len() == 8 * sizeof[Word]()
{
  let block_size = Sha2[Word].block_size();
  let waiting = self.length % block_size;
  let end = (waiting + 1 + 2 * sizeof[Word]()).next_multiple_of(block_size);
  var padded: [256]UInt8;
  for offset in 0..waiting { padded[offset] = self.pending[offset]; }
  padded[waiting] = 0x80;
  padded.write_le(end - 8, (self.length * 8).swap_bytes());
  var last = *self;
  last.compress(padded.slice(0, end));
  var digest = Vec[UInt8].with_capacity(8 * sizeof[Word]());
  for word in last.state { digest.push_le(word.swap_bytes()); }
  digest
}

#[unsafe_direct]
fn Sha2[Word].compress(&mut self, blocks: Slice[UInt8]) {
  let block_size = Sha2[Word].block_size();
  let count = blocks.len() / block_size;
  if @is_same(Word, UInt32) {
    if self.uses_assembly && count > 0 {
      unsafe {
        xiom_asm_sha256_compress(&mut self.state[0], blocks.data, count, &CONSTANTS_256[0]);
      }
      return;
    }
  }
  for index in 0..count {
    let block = blocks.slice(index * block_size, (index + 1) * block_size);
    if @is_same(Word, UInt32) {
      compress_block(&mut self.state, block, &CONSTANTS_256);
    } else {
      compress_block(&mut self.state, block, &CONSTANTS_512);
    }
  }
}

/// The amount for 32-bit words, or the one for 64-bit words.
#[inline]
fn amount[Word](narrow: Int, wide: Int) -> Int {
  if @is_same(Word, UInt32) { narrow } else { wide }
}

#[inline]
fn turned[Word](word: Word, narrow: Int, wide: Int) -> Word {
  word.rotate_right(amount[Word](narrow, wide))
}

fn compress_block[Word](state: &mut [8]Word, block: Slice[UInt8], constants: Slice[Word]) {
  var words: [16]Word;
  for index in 0..16 { words[index] = block.read_le[Word](index * sizeof[Word]()).swap_bytes(); }
  var working = *state;
  for start in 0..constants.len() / 16 {
    let sixteen = constants.slice(16 * start, 16 * start + 16);
    four_rounds(&mut working, &mut words, sixteen, 0);
    four_rounds(&mut working, &mut words, sixteen, 4);
    four_rounds(&mut working, &mut words, sixteen, 8);
    four_rounds(&mut working, &mut words, sixteen, 12);
  }
  for index in 0..8 { state[index] += working[index]; }
}

#[inline]
fn four_rounds[Word](
  working: &mut [8]Word,
  words: &mut [16]Word,
  constants: Slice[Word],
  first: Int,
) {
  round(working, words, constants, first);
  round(working, words, constants, first + 1);
  round(working, words, constants, first + 2);
  round(working, words, constants, first + 3);
}

/// The variables stay where they are, and their names move on by one with each round. The word that
/// is used is replaced by the one for sixteen rounds later.
#[inline]
fn round[Word](working: &mut [8]Word, words: &mut [16]Word, constants: Slice[Word], number: Int) {
  let (a, b, c) = (working[-number & 7], working[1 - number & 7], working[2 - number & 7]);
  let (e, f, g) = (working[4 - number & 7], working[5 - number & 7], working[6 - number & 7]);
  let first = working[7 - number & 7] + constants[number] + words[number] + (g ^ e & (f ^ g))
    + (turned(e, 6, 14) ^ turned(e, 11, 18) ^ turned(e, 25, 41));
  working[3 - number & 7] += first;
  working[7 - number & 7] =
    first + (b ^ (a ^ b) & (b ^ c)) + (turned(a, 2, 28) ^ turned(a, 13, 34) ^ turned(a, 22, 39));
  let (early, late) = (words[number + 1 & 15], words[number + 14 & 15]);
  words[number] += words[number + 9 & 15]
    + (turned(early, 7, 1) ^ turned(early, 18, 8) ^ early >> amount[Word](3, 7))
    + (turned(late, 17, 19) ^ turned(late, 19, 61) ^ late >> amount[Word](10, 6));
}

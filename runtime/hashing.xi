// The hash functions behind `.hash()` and `Map`.
module runtime.hashing

/// Differs from run to run, so that nobody can prepare keys that collide in a `Map`.
pub var SEED: UInt64;

const GOLDEN: UInt64 = 0x9e3779b97f4a7c15;
const PI_BITS: UInt64 = 0x243f6a8885a308d3;

/// Every bit of both factors reaches every bit of the result.
#[inline]
fn fold(left: UInt64, right: UInt64) -> UInt64 { (left * right) ^ @multiply_high(left, right) }

#[inline]
pub fn hash_word(word: UInt64) -> UInt64 { (word ^ PI_BITS) * GOLDEN }

#[inline]
pub fn combine_hashes(state: UInt64, part: UInt64) -> UInt64 {
  fold(@rotate_left(state, 23) ^ part ^ PI_BITS, GOLDEN)
}

/// Reads 16 bytes at a step. The last reads overlap earlier ones, so no byte needs a step alone.
#[unsafe_direct]
pub fn hash_bytes(bytes: *UInt8, length: Int, seed: UInt64) -> UInt64 {
  var state = (seed ^ GOLDEN) + length as UInt64 * PI_BITS;
  var first: UInt64 = 0;
  var last: UInt64 = 0;
  unsafe {
    if length >= 8 {
      var offset = 0;
      while length - offset > 16 {
        let words = (bytes + offset) as *UInt64;
        state = fold(words[0] ^ seed ^ PI_BITS, words[1] ^ state);
        offset += 16;
      }
      first = *((bytes + if length > 16 { length - 16 } else { 0 }) as *UInt64);
      last = *((bytes + (length - 8)) as *UInt64);
    } elif length >= 4 {
      first = *(bytes as *UInt32);
      last = *((bytes + (length - 4)) as *UInt32);
    } elif length > 0 {
      first = bytes[0] as UInt64 << 8 | bytes[length >> 1] as UInt64;
      last = bytes[length - 1];
    }
  }
  fold(first ^ seed ^ PI_BITS, last ^ state)
}

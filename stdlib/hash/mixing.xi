// MurmurHash3 and xxHash, which mix a word at a time by multiplying and rotating.
module xiom.hash.mixing

use xiom.bytes;

const NARROW: [5]UInt32 = [0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0x165667B1];
const WIDE: [5]UInt64 = [
  0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x85EBCA77C2B2AE63,
  0x27D4EB2F165667C5,
];

/// MurmurHash3's `x86_32`, with the low 32 bits of `seed`.
pub fn murmur3_32(data: Slice[UInt8], seed: Int) -> Int
  ensures: result >> 32 == 0
{
  let scrambled = |word: UInt32| (word * 0xCC9E2D51).rotate_left(15) * 0x1B873593;
  var state = seed as UInt32;
  for index in 0..data.len() / 4 {
    state = (state ^ scrambled(data.read_le[UInt32](4 * index))).rotate_left(13) * 5 + 0xE6546B64;
  }
  var tail: UInt32 = 0;
  for place in data.len() & -4..data.len() { tail |= data[place] as UInt32 << 8 * (place & 3); }
  state ^= scrambled(tail) ^ data.len() as UInt32;
  avalanche[UInt32](state, (16, 13, 16), 0x85EBCA6B, 0xC2B2AE35)
}

/// XXH32, with the low 32 bits of `seed`.
pub fn xxhash32(data: Slice[UInt8], seed: Int) -> Int
  ensures: result >> 32 == 0
{
  var state = seed as UInt32 + NARROW[4];
  if data.len() >= 16 { state = joined(stripes(data, seed as UInt32, &NARROW, 13)); }
  state += data.len() as UInt32;
  for index in (data.len() & -16) / 4..data.len() / 4 {
    state = (state + data.read_le[UInt32](4 * index) * NARROW[2]).rotate_left(17) * NARROW[3];
  }
  for byte in data.slice(data.len() & -4, data.len()) {
    state = (state + byte as UInt32 * NARROW[4]).rotate_left(11) * NARROW[0];
  }
  avalanche(state, (15, 13, 16), NARROW[1], NARROW[2])
}

/// The bits of XXH64.
pub fn xxhash64(data: Slice[UInt8], seed: Int) -> Int
  ensures: data.is_empty() && seed == 0 => result as UInt64 == 0xEF46DB3751D8E999
{
  let mixed = |word: UInt64| (word * WIDE[1]).rotate_left(31) * WIDE[0];
  var state = seed as UInt64 + WIDE[4];
  if data.len() >= 32 {
    let lanes = stripes(data, seed as UInt64, &WIDE, 31);
    state = joined(lanes);
    for lane in lanes { state = (state ^ mixed(lane)) * WIDE[0] + WIDE[3]; }
  }
  state += data.len() as UInt64;
  for index in (data.len() & -32) / 8..data.len() / 8 {
    state = (state ^ mixed(data.read_le[UInt64](8 * index))).rotate_left(27) * WIDE[0] + WIDE[3];
  }
  if data.len() & 4 != 0 {
    let word = data.read_le[UInt32](data.len() & -8) as UInt64;
    state = (state ^ word * WIDE[0]).rotate_left(23) * WIDE[1] + WIDE[2];
  }
  for byte in data.slice(data.len() & -4, data.len()) {
    state = (state ^ byte as UInt64 * WIDE[4]).rotate_left(11) * WIDE[0];
  }
  avalanche(state, (33, 29, 32), WIDE[1], WIDE[2]) as Int
}

/// Four lanes, each of which has taken every fourth word of the whole stripes.
#[inline]
fn stripes[Word](data: Slice[UInt8], seed: Word, primes: &[5]Word, turn: Int) -> [4]Word {
  var lanes: [4]Word = [seed + primes[0] + primes[1], seed + primes[1], seed, seed - primes[0]];
  for stripe in 0..data.len() / (4 * sizeof[Word]()) {
    for lane in 0..4 {
      let word = data.read_le[Word]((4 * stripe + lane) * sizeof[Word]());
      lanes[lane] = (lanes[lane] + word * primes[1]).rotate_left(turn) * primes[0];
    }
  }
  lanes
}

fn joined[Word](lanes: [4]Word) -> Word {
  lanes[0].rotate_left(1) + lanes[1].rotate_left(7) + lanes[2].rotate_left(12)
    + lanes[3].rotate_left(18)
}

fn avalanche[Word](state: Word, shifts: (Int, Int, Int), first: Word, second: Word) -> Word {
  let once = (state ^ state >> shifts.0) * first;
  let twice = (once ^ once >> shifts.1) * second;
  twice ^ twice >> shifts.2
}

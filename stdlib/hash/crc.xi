// CRC-32. `asm/crc.asm` shortens a long message, and a table takes the rest eight bytes at a time.
// Its row `n` holds the effect of a byte that is followed by `n` more, so the lookups are independent.
module xiom.hash.crc

use runtime.cpu;
use runtime.cpu.Feature;
use xiom.bytes;

extern "C" {
  fn xiom_asm_crc_fold_128(
    state: UInt32,
    groups: *UInt8,
    count: Int,
    factors: *UInt64,
    rest: *UInt8,
  );
  fn xiom_asm_crc_fold_512(
    state: UInt32,
    groups: *UInt8,
    count: Int,
    factors: *UInt64,
    rest: *UInt8,
  );
}

const POLYNOMIAL: UInt32 = 0xEDB88320;
const TABLE: [8][256]UInt32 = table();
const FACTORS: [6]UInt64 = factors([256, 64, 16]);

/// `state` times x to the power `count`, modulo the polynomial. The top bit stands for 1.
fn shifted(state: UInt32, count: Int) -> UInt32 {
  for _ in 0..count { state = state >> 1 ^ POLYNOMIAL * (state & 1); }
  state
}

/// What moves each half of 16 bytes on by each of `distances`.
fn factors(distances: [3]Int) -> [6]UInt64 {
  var made: [6]UInt64;
  for place in 0..6 {
    made[place] = shifted(1 << 31, 8 * distances[place / 2] + 32 - place % 2 * 64) as UInt64 << 1;
  }
  made
}

fn table() -> [8][256]UInt32 {
  var rows: [8][256]UInt32;
  for byte in 0..256 {
    var state = byte as UInt32;
    for row in 0..8 {
      state = shifted(state, 8);
      rows[row][byte] = state;
    }
  }
  rows
}

/// The checksum of zlib, gzip, PNG and Ethernet.
pub fn crc32_ieee(data: Slice[UInt8]) -> Int
  ensures: result >> 32 == 0
{
  ~absorb(0xFFFFFFFF, data)
}

/// `crc32_ieee` with no assembly.
pub fn crc32_ieee_portably(data: Slice[UInt8]) -> Int
  ensures: result >> 32 == 0
{
  ~look_up(0xFFFFFFFF, data)
}

#[unsafe_direct]
fn absorb(state: UInt32, data: Slice[UInt8]) -> UInt32 {
  if data.len() < 64 || !cpu.has(Feature.Aes) { return look_up(state, data); }
  var rest: [64]UInt8;
  var (group, kept) = (64, 16);
  unsafe {
    if data.len() >= 256 && cpu.has(Feature.Avx512) {
      xiom_asm_crc_fold_512(state, data.data, data.len() / 256, &FACTORS[0], &mut rest[0]);
      group = 256;
      kept = 64;
    } else {
      xiom_asm_crc_fold_128(state, data.data, data.len() / 64, &FACTORS[2], &mut rest[0]);
    }
  }
  absorb(absorb(0, rest.slice(0, kept)), data.slice(data.len() & -group, data.len()))
}

fn look_up(state: UInt32, data: Slice[UInt8]) -> UInt32 {
  for step in 0..data.len() / 8 {
    let word = data.read_le[UInt64](8 * step) ^ state as UInt64;
    state = TABLE[7][word as UInt8] ^ TABLE[6][(word >> 8) as UInt8]
      ^ TABLE[5][(word >> 16) as UInt8] ^ TABLE[4][(word >> 24) as UInt8]
      ^ TABLE[3][(word >> 32) as UInt8] ^ TABLE[2][(word >> 40) as UInt8]
      ^ TABLE[1][(word >> 48) as UInt8] ^ TABLE[0][(word >> 56) as UInt8];
  }
  for byte in data.slice(data.len() / 8 * 8, data.len()) {
    state = state >> 8 ^ TABLE[0][state as UInt8 ^ byte];
  }
  state
}

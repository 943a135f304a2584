// CRC-32, eight bytes at a time. Row `n` of the table holds the effect of a byte that is followed
// by `n` more, so the eight lookups of a step are independent.
module xiom.hash.crc

use xiom.bytes;

const POLYNOMIAL: UInt32 = 0xEDB88320;
const TABLE: [8][256]UInt32 = table();

fn table() -> [8][256]UInt32 {
  var rows: [8][256]UInt32;
  for byte in 0..256 {
    var state = byte as UInt32;
    for row in 0..8 {
      for _ in 0..8 { state = state >> 1 ^ POLYNOMIAL * (state & 1); }
      rows[row][byte] = state;
    }
  }
  rows
}

/// The checksum of zlib, gzip, PNG and Ethernet.
pub fn crc32_ieee(data: Slice[UInt8]) -> Int
  ensures: result >= 0
{
  var state: UInt32 = 0xFFFFFFFF;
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
  ~state
}

// SipHash-2-4.
module xiom.hash.sip

use xiom.bytes;

type State = { a: UInt64; b: UInt64; c: UInt64; d: UInt64; }

#[inline]
fn State.round(&mut self) {
  self.a += self.b;
  self.c += self.d;
  self.b = self.b.rotate_left(13) ^ self.a;
  self.d = self.d.rotate_left(16) ^ self.c;
  self.a = self.a.rotate_left(32) + self.d;
  self.c += self.b;
  self.b = self.b.rotate_left(17) ^ self.c;
  self.d = self.d.rotate_left(21) ^ self.a;
  self.c = self.c.rotate_left(32);
}

#[inline]
fn State.absorb(&mut self, word: UInt64) {
  self.d ^= word;
  self.round();
  self.round();
  self.a ^= word;
}

/// SipHash-2-4 with a key of zeros.
pub fn sip_hash(data: Slice[UInt8]) -> UInt64
  ensures: data.is_empty() => result == 0x1E924B9D737700D7
{
  sip_hash_keyed(data, 0, 0)
}

/// SipHash-2-4. `low` and `high` are the halves of the key, read as little-endian.
pub fn sip_hash_keyed(data: Slice[UInt8], low: UInt64, high: UInt64) -> UInt64
  ensures: data.is_empty() && low == 0x0706050403020100 && high == 0x0F0E0D0C0B0A0908
    => result == 0x726FDB47DD0E0E31
{
  var state = State{
    a: low ^ 0x736F6D6570736575,
    b: high ^ 0x646F72616E646F6D,
    c: low ^ 0x6C7967656E657261,
    d: high ^ 0x7465646279746573,
  };
  for step in 0..data.len() / 8 { state.absorb(data.read_le[UInt64](8 * step)); }
  var last = data.len() as UInt64 << 56;
  for offset in data.len() / 8 * 8..data.len() { last |= data[offset] as UInt64 << offset % 8 * 8; }
  state.absorb(last);
  state.c ^= 0xFF;
  for _ in 0..4 { state.round(); }
  state.a ^ state.b ^ state.c ^ state.d
}

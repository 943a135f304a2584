// Hashes and checksums whose values are the same in every run. For digests, see `xiom.crypto`.
module xiom.hash

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.hash.crc.crc32_ieee;
pub use xiom.hash.crc.crc32_ieee_portably;
pub use xiom.hash.mixing.*;
pub use xiom.hash.sip.sip_hash;
pub use xiom.hash.sip.sip_hash_keyed;
pub use xiom.older.hash.*;

/// A value that can be a key. Equal values have equal hashes.
pub interface Hash {
  fn hash(&self) -> UInt64;
}

/// Takes data a piece at a time, and gives its hash.
pub interface Hasher {
  fn write(&mut self, bytes: Slice[UInt8]);
  fn write_int(&mut self, number: Int);
  fn write_str(&mut self, text: Str);
  fn finish(&self) -> Int;
}

/// Makes hashers that all start alike.
pub interface BuildHasher {
  fn build_hasher(&self) -> DefaultHasher;
}

/// Bernstein's DJB2.
pub type DefaultHasher = { state: Int; }

/// A hasher that has taken nothing.
pub fn DefaultHasher.new() -> DefaultHasher
  ensures: result.finish() == 5381
{
  DefaultHasher{ state: 5381 }
}

/// Takes each byte.
pub fn DefaultHasher.write(&mut self, bytes: Slice[UInt8])
  ensures: bytes.is_empty() => self.state == self.state@pre
{
  for byte in bytes { self.state = self.state * 33 + byte as Int; }
}

/// Takes the eight bytes of `number`, the least significant first.
pub fn DefaultHasher.write_int(&mut self, number: Int)
  ensures: number is 0..=255 => self.state == (self.state@pre * 33 + number) * 33.pow(7)
{
  for position in 0..8 { self.write([(number >> 8 * position) as UInt8]); }
}

/// Takes the bytes of `text`.
pub fn DefaultHasher.write_str(&mut self, text: Str)
  ensures: text.is_empty() => self.state == self.state@pre
{
  self.write(text.as_bytes());
}

/// The hash of all that was written.
pub fn DefaultHasher.finish(&self) -> Int
  ensures: result == self.state
{
  self.state
}

/// The hash that a `Map` uses for `value`. Unlike the rest of this module, it may differ by run.
pub fn hash[T](value: T) -> UInt64
  ensures: Sample.of(&value)@pre != Sample.Hidden => result == value.hash()
{
  value.hash()
}

/// `hash`, as an `Int`.
pub fn hash_value[T](value: T) -> Int
  ensures: Sample.of(&value)@pre != Sample.Hidden => result == value.hash() as Int
{
  value.hash() as Int
}

/// Mixes `hash` into `seed`, by Boost's formula.
pub fn hash_combine(seed: Int, hash: Int) -> Int
  ensures: result != hash_combine(seed, hash ^ 1)
{
  seed ^ (hash + 0x9E3779B9 + (seed << 6) + (seed >> 2))
}

/// The 32-bit FNV-1a hash.
pub fn fnv1a32(data: Slice[UInt8]) -> Int
  ensures: result >> 32 == 0
{
  fnv1a[UInt32](data, 0x811C9DC5, 0x01000193)
}

/// The bits of the 64-bit FNV-1a hash.
pub fn fnv1a64(data: Slice[UInt8]) -> Int
  ensures: data.is_empty() => result as UInt64 == 0xCBF29CE484222325
{
  fnv1a(data, 0xCBF29CE484222325, 0x100000001B3)
}

fn fnv1a[Word](data: Slice[UInt8], basis: Word, prime: Word) -> Word {
  var state = basis;
  for byte in data { state = (state ^ byte as Word) * prime; }
  state
}

// Older spellings in `xiom.hash`, and the string hashes that only older programs use.
module xiom.older.hash

use xiom.hash.DefaultHasher;

pub use xiom.encoding.hex_encode as hash_bytes_to_hex;
pub use xiom.hash.hash_combine as combine_hashes;
pub use xiom.older.hash.djb2 as string_hash;

/// What a `DefaultHasher` makes of `text`.
pub fn djb2(text: Str) -> Int
  ensures: text.is_empty() => result == 5381
{
  var hasher = DefaultHasher.new();
  hasher.write_str(text);
  hasher.finish()
}

/// The hash of the sdbm database library, on 64 bits.
pub fn sdbm(text: Str) -> Int
  ensures: text.len() == 1 => result == text.byte_at(0)
{
  text.bytes().fold(0, |state, byte| state * 65599 + byte as Int)
}

/// The bits of the 64-bit FNV-1 hash.
pub fn fnv1_64(data: Slice[UInt8]) -> Int
  ensures: data.is_empty() => result as UInt64 == 0xCBF29CE484222325
{
  data.iter()
    .fold(0xCBF29CE484222325 as UInt as Int, |state, byte| state * 0x100000001B3 ^ byte as Int)
}

// HMAC (RFC 2104), and the two ways to derive keys with it: HKDF (RFC 5869) and PBKDF2 (RFC 8018).
module xiom.crypto.keys

use xiom.bytes;
use xiom.crypto.sha2.Sha2;

const DIGEST_SIZE: Int = 32;

/// Two digests that have each taken the key. A copy signs one message.
type Hmac[Word] = { inner: Sha2[Word]; outer: Sha2[Word]; }

fn Hmac[Word].new(key: Slice[UInt8]) -> Hmac[Word] {
  var hmac = Hmac[Word]{ inner: Sha2[Word].new(), outer: Sha2[Word].new() };
  var block = key.to_vec();
  if block.len() > Sha2[Word].block_size() {
    var digest = hmac.inner;
    digest.update(key);
    block = digest.finish();
  }
  block.resize(Sha2[Word].block_size(), 0);
  for byte in &mut block { *byte ^= 0x36; }
  hmac.inner.update(&block);
  for byte in &mut block { *byte ^= 0x36 ^ 0x5C; }
  hmac.outer.update(&block);
  hmac
}

fn Hmac[Word].sign(&self, message: Slice[UInt8]) -> Vec[UInt8] {
  var copy = *self;
  copy.inner.update(message);
  copy.outer.update(&copy.inner.finish());
  copy.outer.finish()
}

/// The 32-byte tag of `data`. Compare tags with `constant_time_compare`.
pub fn hmac_sha256(key: Slice[UInt8], data: Slice[UInt8]) -> Vec[UInt8]
  ensures: result.len() == 32
{
  Hmac[UInt32].new(key).sign(data)
}

/// The 64-byte tag of `data`. Compare tags with `constant_time_compare`.
pub fn hmac_sha512(key: Slice[UInt8], data: Slice[UInt8]) -> Vec[UInt8]
  ensures: result.len() == 64
{
  Hmac[UInt64].new(key).sign(data)
}

/// Derives `length` bytes, at most 8160, from a secret that is already hard to guess.
pub fn hkdf_sha256(
  secret: Slice[UInt8],
  salt: Slice[UInt8],
  info: Slice[UInt8],
  length: Int,
) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(key) => key.len() == length
{
  if length < 0 || length > 255 * DIGEST_SIZE { return Err("HKDF gives from 0 to 8160 bytes"); }
  let hmac = Hmac[UInt32].new(&hmac_sha256(salt, secret));
  var key = Vec[UInt8].new();
  var block = Vec[UInt8].new();
  for number in 1..=length.div_ceil(DIGEST_SIZE) {
    block.extend(info);
    block.push(number as UInt8);
    block = hmac.sign(&block);
    key.extend(&block);
  }
  key.truncate(length);
  Ok(key)
}

/// Derives `length` bytes from a password, with HMAC-SHA-256. More iterations slow an attacker.
pub fn pbkdf2(password: &Str, salt: Slice[UInt8], iterations: Int, length: Int) -> Vec[UInt8]
  requires: iterations > 0 && length > 0
  ensures: result.len() == length
{
  let hmac = Hmac[UInt32].new(password.as_bytes());
  var key = Vec[UInt8].filled(length.next_multiple_of(DIGEST_SIZE), 0);
  for index in 0..key.len() / DIGEST_SIZE {
    var link = salt.to_vec();
    link.push_le(((index + 1) as UInt32).swap_bytes());
    for _ in 0..iterations {
      link = hmac.sign(&link);
      for offset in 0..DIGEST_SIZE { key[index * DIGEST_SIZE + offset] ^= link[offset]; }
    }
  }
  key.truncate(length);
  key
}

/// Whether two runs are equal, in a time that depends only on their lengths.
pub fn constant_time_compare(left: Slice[UInt8], right: Slice[UInt8]) -> Bool
  ensures: result == (left == right)
{
  if left.len() != right.len() { return false; }
  var difference: UInt8 = 0;
  for index in 0..left.len() { difference |= left[index] ^ right[index]; }
  difference == 0
}

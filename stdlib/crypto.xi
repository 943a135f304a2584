// Digests, keyed hashes, key derivation and authenticated ciphers.
//
// SHA-256 and the ciphers use the processor's instructions where it has them. The portable ciphers
// have no branch or address that depends on a secret.
module xiom.crypto

use xiom.encoding;

pub use xiom.crypto.chacha.chacha20_poly1305_decrypt;
pub use xiom.crypto.chacha.chacha20_poly1305_encrypt;
pub use xiom.crypto.gcm.AesGcm;
pub use xiom.crypto.keys.*;
pub use xiom.crypto.sha2.Sha256;
pub use xiom.crypto.sha2.Sha512;
pub use xiom.crypto.sha256 as sha256_accelerated;
pub use xiom.rand.system.secure_random_bytes;
pub use xiom.rand.system.secure_random_bytes as os_secure_random_bytes;

/// The 32-byte digest of `data`.
pub fn sha256(data: Slice[UInt8]) -> Vec[UInt8]
  ensures: result.len() == 32
{
  var digest = Sha256.new();
  digest.update(data);
  digest.finish()
}

/// The digest of `data`, as 64 lower-case digits.
pub fn sha256_hex(data: Slice[UInt8]) -> Str
  ensures: result.len() == 64
{
  encoding.hex_encode(&sha256(data))
}

/// The 64-byte digest of `data`.
pub fn sha512(data: Slice[UInt8]) -> Vec[UInt8]
  ensures: result.len() == 64
{
  var digest = Sha512.new();
  digest.update(data);
  digest.finish()
}

/// The ciphertext and the 16-byte tag. The key has 16, 24 or 32 bytes, and the nonce 12.
/// Never use a nonce twice with one key. `AesGcm` prepares a key once for many messages.
pub fn aes_encrypt_gcm(
  key: Slice[UInt8],
  nonce: Slice[UInt8],
  plaintext: Slice[UInt8],
  aad: Slice[UInt8],
) -> Result[(Vec[UInt8], Vec[UInt8]), Str]
  ensures: result is Ok((sealed, tag)) => sealed.len() == plaintext.len() && tag.len() == 16
{
  AesGcm.new(key)?.encrypt(nonce, plaintext, aad)
}

/// The plaintext, if `tag` proves that nothing was changed.
pub fn aes_decrypt_gcm(
  key: Slice[UInt8],
  nonce: Slice[UInt8],
  ciphertext: Slice[UInt8],
  tag: Slice[UInt8],
  aad: Slice[UInt8],
) -> Result[Vec[UInt8], Str]
  ensures: result is Ok(opened) => opened.len() == ciphertext.len()
{
  AesGcm.new(key)?.decrypt(nonce, ciphertext, tag, aad)
}

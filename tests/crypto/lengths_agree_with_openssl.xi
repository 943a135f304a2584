// Each line is a digest of one algorithm's results at many lengths. OpenSSL gave the expected ones.
use xiom.crypto;
use xiom.crypto.Sha256;
use xiom.encoding;
use xiom.io;

fn pattern(count: Int, seed: Int) -> Vec[UInt8] {
  var bytes = Vec[UInt8].new();
  for i in 0..count { bytes.push(if seed % 4 == 0 { 255 } else { ((i * 7 + seed) % 251) as UInt8 }); }
  bytes
}

fn survey(name: Str, algorithm: fn(Int) -> Vec[UInt8]) {
  var digest = Sha256.new();
  for length in 0..300 { digest.update(&algorithm(length)); }
  io.println(name + " " + encoding.hex_encode(&digest.finish()));
}

fn aes_gcm(n: Int) -> Vec[UInt8] {
  let key = pattern(16 + n % 3 * 8, 1);
  var (sealed, tag) =
    crypto.aes_encrypt_gcm(&key, &pattern(12, n), &pattern(3 * n, n), &pattern(n % 35, 2)).unwrap();
  sealed.extend(&tag);
  sealed
}

fn chacha(n: Int) -> Vec[UInt8] {
  var sealed = Vec[UInt8].new();
  var tag = Vec[UInt8].new();
  let (key, nonce, aad) = (pattern(32, n), pattern(12, 1), pattern(n % 35, n));
  assert(crypto.chacha20_poly1305_encrypt(&key, &nonce, &aad, &pattern(n, 3), &mut sealed, &mut tag));
  sealed.extend(&tag);
  sealed
}

fn main() {
  survey("sha512", |n| crypto.sha512(&pattern(n, n)));
  survey("hmac-sha256", |n| crypto.hmac_sha256(&pattern(n, 1), &pattern(300 - n, n)));
  survey("hmac-sha512", |n| crypto.hmac_sha512(&pattern(n, 1), &pattern(300 - n, n)));
  survey("pbkdf2", |n| crypto.pbkdf2(&"p".repeat(n), &pattern(n % 70, n), 1 + n % 4, 1 + n % 80));
  survey("aes-gcm", aes_gcm);
  survey("chacha20-poly1305", chacha);
  let keys = (crypto.secure_random_bytes(300), crypto.secure_random_bytes(300));
  assert(keys.0.slice(280, 300) != keys.1.slice(280, 300));
}

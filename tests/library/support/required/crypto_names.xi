// What existing programs call in `xiom.crypto`, with the types that they expect.
use xiom.crypto;

fn has_sha256(a: &Vec[UInt8]) { let _: Vec[UInt8] = crypto.sha256(a); }
fn has_sha256_accelerated(a: &Vec[UInt8]) { let _: Vec[UInt8] = crypto.sha256_accelerated(a); }
fn has_sha512(a: &Vec[UInt8]) { let _: Vec[UInt8] = crypto.sha512(a); }
fn has_sha256_hex(a: &Vec[UInt8]) { let _: Str = crypto.sha256_hex(a); }
fn has_hmac_sha256(a: &Vec[UInt8], b: &Vec[UInt8]) { let _: Vec[UInt8] = crypto.hmac_sha256(a, b); }
fn has_aes_encrypt_gcm(a: &Vec[UInt8], b: &Vec[UInt8], c: &Vec[UInt8], d: &Vec[UInt8]) { let _: Result[(Vec[UInt8], Vec[UInt8]), Str] = crypto.aes_encrypt_gcm(a, b, c, d); }
fn has_aes_decrypt_gcm(a: &Vec[UInt8], b: &Vec[UInt8], c: &Vec[UInt8], d: &Vec[UInt8], e: &Vec[UInt8]) { let _: Result[Vec[UInt8], Str] = crypto.aes_decrypt_gcm(a, b, c, d, e); }
fn has_pbkdf2(a: &Str, b: &Vec[UInt8], c: Int, d: Int) { let _: Vec[UInt8] = crypto.pbkdf2(a, b, c, d); }
fn has_secure_random_bytes(a: Int) { let _: Vec[UInt8] = crypto.secure_random_bytes(a); }
fn has_constant_time_compare(a: &Vec[UInt8], b: &Vec[UInt8]) { let _: Bool = crypto.constant_time_compare(a, b); }
fn has_os_secure_random_bytes(a: Int) { let _: Vec[UInt8] = crypto.os_secure_random_bytes(a); }
fn has_hkdf_sha256(a: &Vec[UInt8], b: &Vec[UInt8], c: &Vec[UInt8], d: Int) { let _: Result[Vec[UInt8], Str] = crypto.hkdf_sha256(a, b, c, d); }
fn has_chacha20_poly1305_encrypt(a: &Vec[UInt8], b: &Vec[UInt8], c: &Vec[UInt8], d: &Vec[UInt8], e: &mut Vec[UInt8], f: &mut Vec[UInt8]) { let _: Bool = crypto.chacha20_poly1305_encrypt(a, b, c, d, e, f); }
fn has_chacha20_poly1305_decrypt(a: &Vec[UInt8], b: &Vec[UInt8], c: &Vec[UInt8], d: &Vec[UInt8], e: &Vec[UInt8], f: &mut Vec[UInt8]) { let _: Bool = crypto.chacha20_poly1305_decrypt(a, b, c, d, e, f); }

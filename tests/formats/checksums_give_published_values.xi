// The check values of CRC-32 and FNV-1a, and the example in the SipHash paper.
use xiom.hash;
use xiom.hash.DefaultHasher;

fn main() {
  assert(hash.crc32_ieee("123456789".as_bytes()) == 0xCBF43926);
  assert(hash.crc32_ieee("The quick brown fox jumps over the lazy dog".as_bytes()) == 0x414FA339);
  assert(hash.crc32_ieee("".as_bytes()) == 0);
  assert(hash.fnv1a32("foobar".as_bytes()) == 0xBF9CF968);
  assert(hash.fnv1a64("foobar".as_bytes()) == 0x85944171F73967E8);
  var message = Vec[UInt8].new();
  for byte in 0..15 { message.push(byte as UInt8); }
  assert(hash.sip_hash_keyed(&message, 0x0706050403020100, 0x0F0E0D0C0B0A0908) == 0xA129CA6149BE45E5);
  var hasher = DefaultHasher.new();
  hasher.write_str("ab");
  assert(hasher.finish() == (5381 * 33 + 97) * 33 + 98);
  assert(hash.hash((1, "a")) == hash.hash((1, "a")) && hash.hash_combine(0, 1) == 0x9E3779BA);
}

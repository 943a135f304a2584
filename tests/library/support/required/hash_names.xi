// What existing programs call in `xiom.hash`, with the types that they expect.
use xiom.hash;
use xiom.hash.Hash as hash_Hash;
use xiom.hash.BuildHasher as hash_BuildHasher;
use xiom.hash.Hasher as hash_Hasher;

fn has_default_hasher_state_field(a: DefaultHasher) { let _: Int = a.state; }
fn has_default_hasher_new() { let _: DefaultHasher = DefaultHasher.new(); }
fn has_default_hasher_write(a: DefaultHasher, b: &Vec[UInt8]) { a.write(b); }
fn has_default_hasher_write_int(a: DefaultHasher, b: Int) { a.write_int(b); }
fn has_default_hasher_write_str(a: DefaultHasher, b: Str) { a.write_str(b); }
fn has_default_hasher_finish(a: DefaultHasher) { let _: Int = a.finish(); }
fn has_hash(a: Int) { let _: UInt64 = hash.hash(a); }
fn has_hash_value(a: Int) { let _: Int = hash.hash_value(a); }
fn has_hash_combine(a: Int, b: Int) { let _: Int = hash.hash_combine(a, b); }
fn has_sip_hash(a: &Vec[UInt8]) { let _: UInt64 = hash.sip_hash(a); }
fn has_fnv1a32(a: &Vec[UInt8]) { let _: Int = hash.fnv1a32(a); }
fn has_fnv1a64(a: &Vec[UInt8]) { let _: Int = hash.fnv1a64(a); }
fn has_fnv1_64(a: &Vec[UInt8]) { let _: Int = hash.fnv1_64(a); }
fn has_crc32_ieee(a: &Vec[UInt8]) { let _: Int = hash.crc32_ieee(a); }
fn has_murmur3_32(a: &Vec[UInt8], b: Int) { let _: Int = hash.murmur3_32(a, b); }
fn has_xxhash32(a: &Vec[UInt8], b: Int) { let _: Int = hash.xxhash32(a, b); }
fn has_xxhash64(a: &Vec[UInt8], b: Int) { let _: Int = hash.xxhash64(a, b); }
fn has_djb2(a: Str) { let _: Int = hash.djb2(a); }
fn has_sdbm(a: Str) { let _: Int = hash.sdbm(a); }
fn has_string_hash(a: Str) { let _: Int = hash.string_hash(a); }
fn has_combine_hashes(a: Int, b: Int) { let _: Int = hash.combine_hashes(a, b); }
fn has_hash_bytes_to_hex(a: &Vec[UInt8]) { let _: Str = hash.hash_bytes_to_hex(a); }

// Computes CRC-32, Adler-32 and FNV-1a over a buffer of bytes, and encodes it as Base64.
use xiom.io;

fn crc_table() -> Vec[UInt32] {
  var table = Vec[UInt32].new();
  for n in 0..256 {
    var c = n as UInt32;
    for _ in 0..8 { c = if c & 1 == 1 { 0xedb88320 ^ (c >> 1) } else { c >> 1 }; }
    table.push(c);
  }
  table
}

fn crc(table: &Vec[UInt32], data: &Vec[UInt8]) -> UInt32 {
  var c: UInt32 = 0xffffffff;
  for byte in data { c = table[((c ^ byte as UInt32) & 255) as Int] ^ (c >> 8); }
  ~c
}

fn adler(data: &Vec[UInt8]) -> UInt32 {
  var a: UInt32 = 1;
  var b: UInt32 = 0;
  for byte in data {
    a = (a + byte as UInt32) % 65521;
    b = (b + a) % 65521;
  }
  b << 16 | a
}

fn fnv(data: &Vec[UInt8]) -> UInt32 {
  var hash: UInt32 = 2166136261;
  for byte in data { hash = (hash ^ byte as UInt32) * 16777619; }
  hash
}

fn base64(data: &Vec[UInt8], text: &mut Vec[UInt8]) {
  let digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".as_bytes();
  text.clear();
  var i = 0;
  while i + 2 < data.len() {
    let word = data[i] as Int << 16 | data[i + 1] as Int << 8 | data[i + 2] as Int;
    text.push(digits[word >> 18]);
    text.push(digits[word >> 12 & 63]);
    text.push(digits[word >> 6 & 63]);
    text.push(digits[word & 63]);
    i += 3;
  }
}

fn main() {
  let table = crc_table();
  var data = Vec[UInt8].new();
  var text = Vec[UInt8].new();
  for i in 0..300000 { data.push((i * i >> 7) as UInt8); }
  var total: UInt32 = 0;
  for round in 0..150 {
    data[round] = total as UInt8;
    base64(&data, &mut text);
    total += crc(&table, &data) ^ adler(&data) ^ fnv(&text);
  }
  io.println(total.to_str());
}

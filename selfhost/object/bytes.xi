// A growing run of bytes, written in the little-endian fields that object formats are made of.
module selfhost.object.bytes

use xiom.bytes;

pub type Bytes = { data: Vec[UInt8]; }

/// `alignment` is a power of two.
pub fn align_up(value: Int, alignment: Int) -> Int { (value + alignment - 1) & -alignment }

pub fn Bytes.new() -> Bytes { Bytes{ data: Vec[UInt8].new() } }

pub fn Bytes.with_capacity(capacity: Int) -> Bytes {
  Bytes{ data: Vec[UInt8].with_capacity(capacity) }
}

pub fn Bytes.len(&self) -> Int { self.data.len() }

pub fn Bytes.put8(&mut self, value: Int) { self.data.push(value as UInt8); }

pub fn Bytes.put16(&mut self, value: Int) { self.data.push_le(value as UInt16); }

pub fn Bytes.put32(&mut self, value: Int) { self.data.push_le(value as UInt32); }

pub fn Bytes.put64(&mut self, value: Int) { self.data.push_le(value); }

pub fn Bytes.put_all(&mut self, bytes: Slice[UInt8]) { self.data.extend_from_slice(bytes); }

/// Adds `text` and a NUL, and gives the offset of the text.
pub fn Bytes.put_text(&mut self, text: Str) -> Int {
  let offset = self.len();
  self.put_all(text.as_bytes());
  self.put8(0);
  offset
}

/// LEB128: seven bits a byte, lowest first.
pub fn Bytes.put_unsigned(&mut self, value: Int)
  requires: value >= 0
{
  var rest = value;
  while rest >= 0x80 {
    self.put8(rest | 0x80);
    rest >>= 7;
  }
  self.put8(rest);
}

pub fn Bytes.put_signed(&mut self, value: Int) {
  var rest = value;
  while rest < -0x40 || rest >= 0x40 {
    self.put8(rest | 0x80);
    rest >>= 7;
  }
  self.put8(rest & 0x7F);
}

pub fn Bytes.set16(&mut self, offset: Int, value: Int) {
  self.data.write_le(offset, value as UInt16);
}

pub fn Bytes.set32(&mut self, offset: Int, value: Int) {
  self.data.write_le(offset, value as UInt32);
}

pub fn Bytes.set64(&mut self, offset: Int, value: Int) { self.data.write_le(offset, value); }

/// Fills the four-byte field at `offset` with the number of bytes that follow it.
pub fn Bytes.set_length(&mut self, offset: Int) { self.set32(offset, self.len() - offset - 4); }

pub fn Bytes.pad_to(&mut self, length: Int)
  requires: length >= self.len()
{
  self.data.resize(length, 0);
}

pub fn Bytes.align(&mut self, alignment: Int) { self.pad_to(align_up(self.len(), alignment)); }

/// Writes a 16-byte hash of all the bytes at `field`. It tells builds apart, and is not
/// cryptographic: each half mixes every word, by its own odd multiplier.
pub fn Bytes.set_fingerprint(&mut self, field: Int) {
  var low = self.len();
  var high = ~low;
  let word_count = self.len() / 8;
  for index in 0..word_count {
    let word = self.data.read_le[Int](index * 8);
    low = mix(low ^ word, 0x9E3779B97F4A7C15);
    high = mix(high + word, 0xC2B2AE3D27D4EB4F);
  }
  for offset in word_count * 8..self.len() {
    low = mix(low ^ self.data[offset] as Int, 0x9E3779B97F4A7C15);
  }
  self.set64(field, mix(low ^ high, 0xC2B2AE3D27D4EB4F));
  self.set64(field + 8, mix(high + low, 0x9E3779B97F4A7C15));
}

fn mix(state: Int, multiplier: Int) -> Int {
  let product = (state * multiplier) as UInt64;
  (product ^ (product >> 29)) as Int
}

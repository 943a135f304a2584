// Reads fields from a file that may be damaged: whatever lies outside the file reads as zero.
module selfhost.link.reader

use xiom.bytes;

pub type Reader = { bytes: Vec[UInt8]; }

pub fn Reader.len(&self) -> Int { self.bytes.len() }

pub fn Reader.holds(&self, offset: Int, size: Int) -> Bool {
  offset >= 0 && size >= 0 && offset <= self.len() && size <= self.len() - offset
}

pub fn Reader.get8(&self, offset: Int) -> Int { self.get[UInt8](offset) }

pub fn Reader.get16(&self, offset: Int) -> Int { self.get[UInt16](offset) }

pub fn Reader.get32(&self, offset: Int) -> Int { self.get[UInt32](offset) }

pub fn Reader.get64(&self, offset: Int) -> Int { self.get[Int](offset) }

fn Reader.get[T](&self, offset: Int) -> Int {
  if self.holds(offset, sizeof[T]()) { self.bytes.read_le[T](offset) as Int } else { 0 }
}

/// The text from `offset` up to a NUL.
pub fn Reader.text(&self, offset: Int) -> Str {
  var text = Vec[UInt8].new();
  while self.get8(offset + text.len()) != 0 { text.push(self.bytes[offset + text.len()]); }
  Str.from_utf8(&text)
}

pub fn Reader.starts_with(&self, prefix: Str) -> Bool {
  let wanted = prefix.as_bytes();
  for offset in 0..wanted.len() {
    if self.get8(offset) != wanted[offset] as Int { return false; }
  }
  true
}

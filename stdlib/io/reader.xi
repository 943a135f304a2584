// The buffer behind every kind of reading.
module xiom.io.reader

use runtime.os.file;
use runtime.runs;
use xiom.io;

/// The bytes from `start` up to `end` have been read from `handle` and not yet given out. It may
/// start as zeros.
#[opaque]
pub type Reader = { handle: Int; buffer: Vec[UInt8]; start: Int; end: Int; }

const BUFFER_SIZE: Int = 64 << 10;

/// Nothing read yet.
pub fn Reader.new(handle: Int) -> Reader
  ensures: result.start == result.end
{
  Reader{ handle: handle, buffer: Vec[UInt8].new(), start: 0, end: 0 }
}

/// Forgets what was read ahead, and gives how much that was.
pub fn Reader.discard(&mut self) -> Int
  ensures: result >= 0 && self.start == self.end
{
  let count = self.end - self.start;
  self.start = self.end;
  count
}

/// Makes sure that some bytes are waiting. False at the end.
#[unsafe_direct]
fn Reader.fill(&mut self) -> Result[Bool, Int] {
  if self.start < self.end { return Ok(true); }
  if self.handle == file.standard(0) { io.flush_stdout(); }
  self.buffer.resize(BUFFER_SIZE, 0);
  self.end = file.read_some(self.handle, self.buffer.data, BUFFER_SIZE)?;
  self.start = 0;
  Ok(self.end > 0)
}

/// Adds at most `limit` bytes to `bytes`, and gives how many. 0 means the end.
pub fn Reader.read(&mut self, bytes: &mut Vec[UInt8], limit: Int) -> Result[Int, Int]
  ensures: result is Ok(count) => count <= limit.max(0) && bytes.len() == bytes.len()@pre + count
{
  if limit <= 0 || !self.fill()? { return Ok(0); }
  let count = limit.min(self.end - self.start);
  bytes.extend(self.buffer.slice(self.start, self.start + count));
  self.start += count;
  Ok(count)
}

/// Overwrites all of `bytes`, if so many are waiting.
#[unsafe_direct] #[inline]
pub fn Reader.copy_waiting(&mut self, bytes: &mut Vec[UInt8]) -> Bool
  ensures: self.start <= self.end
{
  if bytes.len() > self.end - self.start { return false; }
  unsafe { runs.copy_bytes(bytes.data, self.buffer.data + self.start, bytes.len()); }
  self.start += bytes.len();
  true
}

/// Like `read`, but stops short of `limit` only at the end.
pub fn Reader.read_fully(&mut self, bytes: &mut Vec[UInt8], limit: Int) -> Result[Int, Int]
  ensures: result is Ok(count) => count <= limit.max(0) && bytes.len() == bytes.len()@pre + count
{
  var total = 0;
  loop {
    let count = self.read(bytes, limit - total)?;
    if count == 0 { return Ok(total); }
    total += count;
  }
}

/// Like `read_fully`, as a string.
pub fn Reader.read_text(&mut self, limit: Int) -> Result[Str, Int]
  ensures: result is Ok(text) => text.len() <= limit.max(0)
{
  var bytes = Vec[UInt8].new();
  self.read_fully(&mut bytes, limit)?;
  Ok(Str.from_utf8(&bytes))
}

/// The next line, without its LF or CRLF.
#[unsafe_direct]
pub fn Reader.line(&mut self) -> Result[Option[Str], Int]
  ensures: result is Ok(Some(text)) => !text.contains("\n")
{
  var text = "";
  while self.fill()? {
    let waiting = self.buffer.slice(self.start, self.end);
    let length = unsafe { runs.find_byte(waiting.data, '\n' as UInt8, waiting.len()) };
    text += Str.from_utf8(waiting.slice(0, length));
    self.start += length;
    if length < waiting.len() {
      self.start += 1;
      return Ok(Some(text.strip_suffix("\r").unwrap_or(text)));
    }
  }
  Ok(if text.is_empty() { None } else { Some(text) })
}

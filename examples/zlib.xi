// flags: -l z
// needs: libz.so
// linux-only
//
// A safe wrapper around zlib. Callers see two ordinary functions: every pointer stays inside a
// block, and C writes only into a vector that was sized for it.
use xiom.io;

extern "C" {
  fn compressBound(length: UInt) -> UInt;
  fn compress(to: *UInt8, room: *UInt, from: *UInt8, length: UInt) -> Int32;
  fn uncompress(to: *UInt8, room: *UInt, from: *UInt8, length: UInt) -> Int32;
  fn zError(status: Int32) -> Str;
}

const Z_OK: Int32 = 0;

/// Compresses `bytes`.
pub fn deflate(bytes: Slice[UInt8]) -> Result[Vec[UInt8], Str]
  requires: bytes.len() < 1 << 31
{
  var room = compressBound(bytes.len() as UInt);
  var packed = Vec[UInt8].filled(room as Int, 0);
  // SAFETY: `packed` has `room` bytes, and zlib keeps none of the pointers.
  let status = unsafe { compress(packed.as_ptr(), &mut room, bytes.as_ptr(), bytes.len() as UInt) };
  if status != Z_OK { return Err(zError(status)); }
  packed.truncate(room as Int);
  Ok(packed)
}

/// Restores what `deflate` made, unless that would take more than `limit` bytes.
pub fn inflate(packed: Slice[UInt8], limit: Int) -> Result[Vec[UInt8], Str]
  requires: limit >= 0
{
  var room = limit as UInt;
  var bytes = Vec[UInt8].filled(limit, 0);
  // SAFETY: `bytes` has `room` bytes, and zlib keeps none of the pointers.
  let status = unsafe {
    uncompress(bytes.as_ptr(), &mut room, packed.as_ptr(), packed.len() as UInt)
  };
  if status != Z_OK { return Err(zError(status)); }
  bytes.truncate(room as Int);
  Ok(bytes)
}

fn main() -> Result[(), Str] {
  let text = "to be or not to be, ".repeat(500);
  let packed = deflate(text.as_bytes())?;
  io.println("under a fiftieth of the size: " + (packed.len() * 50 < text.len()).to_str());
  let restored = inflate(&packed, text.len())?;
  io.println("restored: " + (Str.from_utf8(&restored) == text).to_str());
  if inflate(&packed, 100) is Err(reason) { io.println("with too little room: " + reason); }
  if inflate(text.as_bytes(), 100) is Err(reason) { io.println("from plain text: " + reason); }
  Ok(())
}

// Older helpers in `xiom.ffi`: raw little-endian access, a bounded buffer, and C's error codes.
module xiom.older.ffi

use xiom.ptr;

pub use xiom.mem.raw.align_of;
pub use xiom.mem.raw.size_of;

/// Numbers, up to a fixed count.
pub type FFIBuffer = { data: Vec[Int]; capacity: Int; }

/// A failure that C reported.
pub type FFIError = { code: Int; message: Str; }

/// The byte at `pointer`.
#[unsafe_direct]
pub unchecked fn ptr_read_u8(pointer: *UInt8) -> Int
  requires: pointer != null
  ensures: result >= 0 && result <= 0xff
{
  unsafe { ptr.read(pointer) as Int }
}

/// The 32 bits at `pointer`.
#[unsafe_direct]
pub unchecked fn ptr_read_u32_le(pointer: *UInt8) -> Int
  requires: pointer != null
  ensures: result >= 0 && result <= 0xffff_ffff
{
  unsafe { ptr.read(pointer as *UInt32) as Int }
}

/// The 64 bits at `pointer`.
#[unsafe_direct]
pub unchecked fn ptr_read_u64_le(pointer: *UInt8) -> Int
  requires: pointer != null
{
  unsafe { ptr.read(pointer as *Int) }
}

/// Writes the low 8 bits of `value`.
#[unsafe_direct]
pub unchecked fn ptr_write_u8(pointer: *UInt8, value: Int)
  requires: pointer != null
{
  unsafe { ptr.write(pointer, value as UInt8); }
}

/// Writes the low 32 bits of `value`.
#[unsafe_direct]
pub unchecked fn ptr_write_u32_le(pointer: *UInt8, value: Int)
  requires: pointer != null
{
  unsafe { ptr.write(pointer as *UInt32, value as UInt32); }
}

/// Writes the 64 bits of `value`.
#[unsafe_direct]
pub unchecked fn ptr_write_u64_le(pointer: *UInt8, value: Int)
  requires: pointer != null
{
  unsafe { ptr.write(pointer as *Int, value); }
}

/// Writes the low 32 bits of `value`, `offset` bytes past `address`.
#[unsafe_direct]
pub unchecked fn write_u32_at(address: Int, offset: Int, value: Int)
  requires: address != 0 && offset >= 0
{
  unsafe { ptr_write_u32_le((address + offset) as *UInt8, value); }
}

/// Writes the 64 bits of `value`, `offset` bytes past `address`.
#[unsafe_direct]
pub unchecked fn write_u64_at(address: Int, offset: Int, value: Int)
  requires: address != 0 && offset >= 0
{
  unsafe { ptr_write_u64_le((address + offset) as *UInt8, value); }
}

/// Writes `value`, `offset` bytes past `address`.
#[unsafe_direct]
pub unchecked fn write_f32_at(address: Int, offset: Int, value: Float32)
  requires: address != 0 && offset >= 0
{
  unsafe { ptr.write((address + offset) as *Float32, value); }
}

/// Writes `text` and a NUL, `offset` bytes past `address`.
#[unsafe_direct]
pub unchecked fn write_str_at(address: Int, offset: Int, text: Str)
  requires: address != 0 && offset >= 0
{
  let terminated = text.terminated();
  unsafe { ptr.copy(terminated.bytes, (address + offset) as *UInt8, text.len() + 1); }
}

/// An empty buffer that never grows beyond `capacity`.
pub fn buffer_new(capacity: Int) -> Result[FFIBuffer, Str]
  ensures: result.is_ok() == (capacity > 0)
{
  if capacity <= 0 { return Err("buffer_new: the capacity must be positive"); }
  Ok(FFIBuffer{ data: Vec[Int].new(), capacity: capacity })
}

/// Adds all of `data`, or none of it. Gives its length.
pub fn buffer_write(buffer: &mut FFIBuffer, data: Slice[Int]) -> Result[Int, Str]
  ensures: result is Ok(count) => count == data.len() && buffer.data.len() <= buffer.capacity
{
  if data.len() > buffer.capacity - buffer.data.len() {
    return Err("buffer_write: not enough room");
  }
  buffer.data.extend(data);
  Ok(data.len())
}

/// Copies of `length` numbers from `offset` on.
pub fn buffer_read(buffer: &FFIBuffer, offset: Int, length: Int) -> Result[Vec[Int], Str]
  ensures: result is Ok(numbers) => numbers.len() == length
{
  if offset < 0 || length < 0 || offset > buffer.data.len() - length {
    return Err("buffer_read: read out of bounds");
  }
  Ok(buffer.data.slice(offset, offset + length).to_vec())
}

/// Empties the buffer.
pub fn buffer_clear(buffer: &mut FFIBuffer)
  ensures: buffer.data.is_empty()
{
  buffer.data.clear();
}

/// How many numbers the buffer holds.
pub fn buffer_len(buffer: &FFIBuffer) -> Int
  ensures: result >= 0
{
  buffer.data.len()
}

/// Whether the buffer holds nothing.
pub fn buffer_is_empty(buffer: &FFIBuffer) -> Bool
  ensures: result == (buffer_len(buffer) == 0)
{
  buffer.data.is_empty()
}

/// An error with this code and message.
pub fn ffi_error(code: Int, message: Str) -> FFIError
  ensures: result.to_str().starts_with(message)
{
  FFIError{ code: code, message: message }
}

/// The message, and then the code.
pub fn FFIError.to_str(&self) -> Str
  ensures: result.starts_with(self.message) && result.contains(self.code.to_str())
{
  self.message + " (code " + self.code.to_str() + ")"
}

/// C's code for success.
pub fn ffi_ok() -> Int
  ensures: ffi_check_nonzero(result, "").is_ok()
{
  0
}

/// An error if `code` is negative.
pub fn ffi_check(code: Int, message: Str) -> Result[Int, FFIError]
  ensures: result.is_ok() == (code >= 0)
{
  if code < 0 { Err(ffi_error(code, message)) } else { Ok(code) }
}

/// An error unless `code` is 0.
pub fn ffi_check_nonzero(code: Int, message: Str) -> Result[Int, FFIError]
  ensures: result.is_ok() == (code == 0)
{
  if code != 0 { Err(ffi_error(code, message)) } else { Ok(code) }
}

/// An error, with code -1, if `pointer` is null.
#[unsafe_direct]
pub fn ffi_check_ptr(pointer: *UInt8, message: Str) -> Result[*UInt8, FFIError]
  ensures: result is Ok(valid) => valid != null
  ensures: result is Err(error) => error.code == -1 && pointer == null
{
  unsafe { if pointer == null { Err(ffi_error(-1, message)) } else { Ok(pointer) } }
}

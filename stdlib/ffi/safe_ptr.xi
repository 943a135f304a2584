// A handle to foreign memory that checks every access.
module xiom.ffi.safe_ptr

use runtime.arena;
use runtime.checkpoint;
use runtime.libc;
use xiom.rc.Rc;

#[cfg(heap_check)] use runtime.heap_check;

/// Some bytes outside XIOM's heap. A copy is a handle to the same bytes.
#[opaque]
pub type SafePtr = { memory: Rc[Foreign]; }

type Foreign = { bytes: *UInt8; size: Int; release: Option[fn(*UInt8)]; }

impl Drop for Foreign {
  fn drop(&mut self) { if self.release is Some(release) { release(self.bytes); } }
}

/// A handle to no bytes.
pub fn SafePtr.default() -> SafePtr
  ensures: result.len() == 0 && !result.owned()
{
  wrap(null, 0, None)
}

/// A handle to `size` bytes that somebody else frees, and keeps valid meanwhile. Bytes in the guard
/// arena, which end with their block, are copied.
#[unsafe_direct]
pub unchecked fn safe_ptr_from_raw(pointer: *UInt8, size: Int) -> Result[SafePtr, Str]
  ensures: result is Ok(handle) => handle.len() == size
{
  check_adoption("safe_ptr_from_raw", pointer, size)?;
  if !is_in_arena(pointer) { return Ok(wrap(pointer, size, None)); }
  let copy = safe_ptr_alloc(size)?;
  unsafe { @byte_copy(copy.memory.bytes, pointer, size); }
  Ok(copy)
}

/// A handle to `size` bytes that `release` frees when the last handle is dropped.
#[unsafe_direct]
pub unchecked fn safe_ptr_with_free(
  pointer: *UInt8,
  size: Int,
  release: fn(*UInt8),
) -> Result[SafePtr, Str]
  ensures: result is Ok(handle) => handle.len() == size
{
  check_adoption("safe_ptr_with_free", pointer, size)?;
  checkpoint.note_effects(checkpoint.ACTED);
  if !is_in_arena(pointer) { return Ok(wrap(pointer, size, Some(release))); }
  let copy = unsafe { safe_ptr_from_raw(pointer, size) };
  release(pointer);
  copy
}

/// A handle to `size` new zero bytes.
#[unsafe_direct] #[allocator]
pub fn safe_ptr_alloc(size: Int) -> Result[SafePtr, Str]
  ensures: result is Ok(handle) => handle.len() == size && handle.owned()
{
  if size < 0 { return Err("safe_ptr_alloc: negative size"); }
  let bytes = unsafe { libc.calloc(size.max(1), 1) };
  if bytes == null {
    Err("safe_ptr_alloc: out of memory")
  } else {
    Ok(wrap(bytes, size, Some(free_in_c)))
  }
}

/// Drops the handle now, and with the last handle, what they shared.
#[disposes]
pub fn safe_ptr_free(handle: SafePtr)
  ensures: (heap_check.OWN_FREES > heap_check.OWN_FREES@pre)
    == (handle.memory.strong_count()@pre == 1)
{}

#[unsafe_direct]
fn free_in_c(bytes: *UInt8) { unsafe { libc.free(bytes); } }

fn wrap(bytes: *UInt8, size: Int, release: Option[fn(*UInt8)]) -> SafePtr {
  SafePtr{ memory: Rc.new(Foreign{ bytes: bytes, size: size, release: release }) }
}

fn check_adoption(caller: Str, pointer: *UInt8, size: Int) -> Result[(), Str] {
  if pointer == null { return Err(caller + ": null pointer"); }
  if size < 0 { Err(caller + ": negative size") } else { Ok(()) }
}

#[unsafe_direct]
fn is_in_arena(pointer: *UInt8) -> Bool { arena.contains(unsafe { pointer as Int }) }

/// The number of bytes.
pub fn SafePtr.len(&self) -> Int
  ensures: result >= 0
{
  self.memory.size
}

/// The same as `len`.
pub fn SafePtr.size(&self) -> Int
  ensures: result >= 0
{
  self.len()
}

/// Whether the bytes are freed with the last handle.
pub fn SafePtr.owned(&self) -> Bool
  ensures: result => self.as_ptr() != null
{
  self.memory.release.is_some()
}

/// The same as `as_ptr`.
#[unsafe_direct]
pub fn SafePtr.ptr(&self) -> *UInt8
  ensures: self.len() > 0 => result != null
{
  unsafe { self.as_ptr() }
}

/// The address, for C. It is valid while a handle lives.
#[unsafe_direct]
pub fn SafePtr.as_ptr(&self) -> *UInt8
  ensures: self.len() > 0 => result != null
{
  unsafe { self.memory.bytes }
}

fn SafePtr.spans(&self, offset: Int, size: Int) -> Bool {
  offset >= 0 && size >= 0 && offset <= self.len() - size
}

#[unsafe_direct]
fn SafePtr.load[N](&self, offset: Int, failure: Str) -> Result[N, Str] {
  if !self.spans(offset, sizeof[N]()) { return Err(failure + " out of bounds"); }
  unsafe { Ok(*((self.as_ptr() + offset) as *N)) }
}

#[unsafe_direct]
fn SafePtr.store[N](&self, offset: Int, value: N, failure: Str) -> Result[(), Str] {
  if !self.spans(offset, sizeof[N]()) { return Err(failure + " out of bounds"); }
  checkpoint.note_effects(checkpoint.ACTED);
  unsafe { *((self.as_ptr() + offset) as *N) = value; }
  Ok(())
}

/// Sets every byte.
#[unsafe_direct]
pub fn safe_ptr_fill(handle: &mut SafePtr, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == (value is 0..=255)
{
  if value < 0 || value > 255 { return Err("safe_ptr_fill: the value is not a byte"); }
  checkpoint.note_effects(checkpoint.ACTED);
  unsafe { @byte_set(handle.as_ptr(), value as UInt8, handle.len()); }
  Ok(())
}

/// Copies the first `count` bytes of `source`.
#[unsafe_direct]
pub fn safe_ptr_copy(destination: &mut SafePtr, source: &SafePtr, count: Int) -> Result[(), Str]
  ensures: result.is_ok() => count <= destination.len().min(source.len())
{
  if !destination.spans(0, count) || !source.spans(0, count) {
    return Err("safe_ptr_copy: count out of bounds");
  }
  checkpoint.note_effects(checkpoint.ACTED);
  unsafe { @byte_move(destination.as_ptr(), source.as_ptr(), count); }
  Ok(())
}

/// One number for each byte.
pub fn safe_ptr_to_vec(handle: &SafePtr) -> Result[Vec[Int], Str]
  ensures: result is Ok(numbers) && numbers.len() == handle.len()
{
  var numbers = Vec[Int].with_capacity(handle.len());
  for offset in 0..handle.len() { numbers.push(safe_ptr_read_byte(handle, offset)?); }
  Ok(numbers)
}

/// The `UInt8` at byte `offset`.
pub fn safe_ptr_read_byte(handle: &SafePtr, offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() == handle.spans(offset, 1)
{
  Ok(handle.load[UInt8](offset, "safe_ptr_read_byte: offset")? as Int)
}

/// Writes `value` as a `UInt8` at byte `offset`.
pub fn safe_ptr_write_byte(handle: &mut SafePtr, offset: Int, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 1)
{
  handle.store(offset, value as UInt8, "safe_ptr_write_byte: offset")
}

/// The `UInt16` at byte `offset`.
pub fn safe_ptr_read_u16(handle: &SafePtr, offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() == handle.spans(offset, 2)
{
  Ok(handle.load[UInt16](offset, "safe_ptr_read_u16: read")? as Int)
}

/// Writes `value` as a `UInt16` at byte `offset`.
pub fn safe_ptr_write_u16(handle: &mut SafePtr, offset: Int, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 2)
{
  handle.store(offset, value as UInt16, "safe_ptr_write_u16: write")
}

/// The `Int32` at byte `offset`.
pub fn safe_ptr_read_i32(handle: &SafePtr, offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  Ok(handle.load[Int32](offset, "safe_ptr_read_i32: read")? as Int)
}

/// Writes `value` as an `Int32` at byte `offset`.
pub fn safe_ptr_write_i32(handle: &mut SafePtr, offset: Int, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  handle.store(offset, value as Int32, "safe_ptr_write_i32: write")
}

/// The `UInt32` at byte `offset`.
pub fn safe_ptr_read_u32(handle: &SafePtr, offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  Ok(handle.load[UInt32](offset, "safe_ptr_read_u32: read")? as Int)
}

/// Writes `value` as a `UInt32` at byte `offset`.
pub fn safe_ptr_write_u32(handle: &mut SafePtr, offset: Int, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  handle.store(offset, value as UInt32, "safe_ptr_write_u32: write")
}

/// The `Int64` at byte `offset`.
pub fn safe_ptr_read_i64(handle: &SafePtr, offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() == handle.spans(offset, 8)
{
  Ok(handle.load[Int64](offset, "safe_ptr_read_i64: read")? as Int)
}

/// Writes `value` as an `Int64` at byte `offset`.
pub fn safe_ptr_write_i64(handle: &mut SafePtr, offset: Int, value: Int) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 8)
{
  handle.store(offset, value as Int64, "safe_ptr_write_i64: write")
}

/// The `Float32` at byte `offset`.
pub fn safe_ptr_read_f32(handle: &SafePtr, offset: Int) -> Result[Float32, Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  handle.load[Float32](offset, "safe_ptr_read_f32: read")
}

/// Writes `value` as a `Float32` at byte `offset`.
pub fn safe_ptr_write_f32(handle: &mut SafePtr, offset: Int, value: Float32) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 4)
{
  handle.store(offset, value, "safe_ptr_write_f32: write")
}

/// The `Float64` at byte `offset`.
pub fn safe_ptr_read_f64(handle: &SafePtr, offset: Int) -> Result[Float64, Str]
  ensures: result.is_ok() == handle.spans(offset, 8)
{
  handle.load[Float64](offset, "safe_ptr_read_f64: read")
}

/// Writes `value` as a `Float64` at byte `offset`.
pub fn safe_ptr_write_f64(handle: &mut SafePtr, offset: Int, value: Float64) -> Result[(), Str]
  ensures: result.is_ok() == handle.spans(offset, 8)
{
  handle.store(offset, value, "safe_ptr_write_f64: write")
}

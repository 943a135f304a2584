// Copying, filling, comparing and searching runs of bytes, with the widest vectors that help.
module xiom.mem.bulk

use runtime.cpu;
use runtime.cpu.Feature;
use runtime.runs;
use runtime.runs.EACH_BYTE;

extern "C" {
  fn xiom_asm_bulk_copy_256(to: *UInt8, from: *UInt8, count: Int);
  fn xiom_asm_bulk_copy_512(to: *UInt8, from: *UInt8, count: Int);
  fn xiom_asm_bulk_fill_256(to: *UInt8, byte: UInt8, count: Int);
  fn xiom_asm_bulk_fill_512(to: *UInt8, byte: UInt8, count: Int);
}

type Block = [2]UInt64;

/// Overwrites these bytes with those of `source`. Panics unless there are as many.
#[unsafe_direct] #[inline]
pub fn Slice[T].copy_bytes(&mut self, source: Slice[UInt8])
  ensures: self.starts_with(source)
{
  let (to, from, count) = (self.data, source.data, source.len());
  if self.len() != count { panic("the runs of bytes differ in length"); }
  unsafe {
    if count > 64 {
      if cpu.is_known_to_have(Feature.Avx512) { return xiom_asm_bulk_copy_512(to, from, count); }
      if cpu.has(Feature.Avx2) { return xiom_asm_bulk_copy_256(to, from, count); }
      return self.copy_bytes_portably(source);
    }
    if count < 16 { return runs.copy_short(to, from, count); }
    cover(count, |offset| copy_block(to, from, offset));
  }
}

/// Sets each of these bytes to `byte`.
#[unsafe_direct] #[inline]
pub fn Slice[T].fill_bytes(&mut self, byte: UInt8)
  ensures: self.all(|each| each == byte)
{
  let bytes: Slice[UInt8] = *self;
  let (to, count) = (bytes.data, bytes.len());
  unsafe {
    if count > 64 {
      if cpu.is_known_to_have(Feature.Avx512) { return xiom_asm_bulk_fill_512(to, byte, count); }
      if cpu.has(Feature.Avx2) { return xiom_asm_bulk_fill_256(to, byte, count); }
      return self.fill_bytes_portably(byte);
    }
    let block: Block = [byte as UInt64 * EACH_BYTE; 2];
    if count < 16 { return runs.copy_short(to, &block[0] as *UInt64 as *UInt8, count); }
    cover(count, |offset| write_block(to, offset, block));
  }
}

/// Writes 16 to 64 bytes as blocks that may overlap, in less time than a call takes.
#[inline]
fn cover(count: Int, write_at: impl fn(Int)) {
  write_at(0);
  write_at(count - 16);
  if count <= 32 { return; }
  write_at(16);
  write_at(count - 32);
}

#[unsafe_direct] #[inline]
fn copy_block(to: *UInt8, from: *UInt8, offset: Int) {
  unsafe { @byte_copy(to + offset, from + offset, sizeof[Block]()); }
}

#[unsafe_direct] #[inline]
fn write_block(to: *UInt8, offset: Int, block: Block) {
  unsafe { *((to + offset) as *Block) = block; }
}

/// -1, 0 or 1, by the first byte that differs, or else by length.
#[unsafe_direct] #[inline]
pub fn compare(left: Slice[UInt8], right: Slice[UInt8]) -> Int
  ensures: result is -1..=1
{
  let (count, tie) = (left.len().min(right.len()), left.len().compare(&right.len()));
  unsafe { runs.order(left.data, right.data, count, tie) }
}

/// The offset of the first `byte`.
#[unsafe_direct] #[inline]
pub fn find(bytes: Slice[UInt8], byte: UInt8) -> Option[Int]
  ensures: result is Some(offset) => bytes[offset] == byte
{
  Some(unsafe { runs.find_byte(bytes.data, byte, bytes.len()) }).filter(|at| *at < bytes.len())
}

/// `copy_bytes` with no assembly.
pub fn Slice[T].copy_bytes_portably(&mut self, source: Slice[UInt8])
  ensures: self.starts_with(source)
{
  for offset in 0..source.len() { self[offset] = source[offset]; }
}

/// `fill_bytes` with no assembly.
pub fn Slice[T].fill_bytes_portably(&mut self, byte: UInt8)
  ensures: self.all(|each| each == byte)
{
  for offset in 0..self.len() { self[offset] = byte; }
}

/// `compare` with no assembly.
#[unsafe_direct]
pub fn compare_portably(left: Slice[UInt8], right: Slice[UInt8]) -> Int
  ensures: result is -1..=1
{
  let (count, tie) = (left.len().min(right.len()), left.len().compare(&right.len()));
  unsafe { runs.order_portably(left.data, right.data, count, tie) }
}

/// `find` with no assembly.
#[unsafe_direct]
pub fn find_portably(bytes: Slice[UInt8], byte: UInt8) -> Option[Int]
  ensures: result is Some(offset) => bytes[offset] == byte
{
  let offset = unsafe { runs.find_byte_portably(bytes.data, byte, bytes.len()) };
  if offset < bytes.len() { Some(offset) } else { None }
}

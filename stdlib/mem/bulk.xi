// Copying, filling, comparing and searching runs of bytes, with AVX2 where the processor has it.
module xiom.mem.bulk

use runtime.cpu;
use runtime.cpu.Feature;

extern "C" {
  fn xiom_asm_bulk_copy(to: *UInt8, from: *UInt8, count: Int);
  fn xiom_asm_bulk_fill(to: *UInt8, byte: UInt8, count: Int);
  fn xiom_asm_bulk_mismatch(left: *UInt8, right: *UInt8, count: Int) -> Int;
  fn xiom_asm_bulk_find(bytes: *UInt8, byte: UInt8, count: Int) -> Int;
}

const VECTOR_SIZE: Int = 32;

#[inline]
fn suits_vectors(count: Int) -> Bool { count >= VECTOR_SIZE && cpu.has(Feature.Avx2) }

/// Overwrites these bytes with those of `source`. Panics unless there are as many.
#[unsafe_direct]
pub fn Slice[T].copy_bytes(&mut self, source: Slice[UInt8]) {
  if self.len() != source.len() { panic("the runs of bytes differ in length"); }
  if !suits_vectors(source.len()) { return self.copy_bytes_portably(source); }
  unsafe { xiom_asm_bulk_copy(self.data, source.data, source.len()); }
}

/// Sets each of these bytes to `byte`.
#[unsafe_direct]
pub fn Slice[T].fill_bytes(&mut self, byte: UInt8) {
  if !suits_vectors(self.len()) { return self.fill_bytes_portably(byte); }
  unsafe { xiom_asm_bulk_fill(self.data, byte, self.len()); }
}

/// -1, 0 or 1, by the first byte that differs, or else by length.
#[unsafe_direct]
pub fn compare(left: Slice[UInt8], right: Slice[UInt8]) -> Int {
  let count = left.len().min(right.len());
  if !suits_vectors(count) { return compare_portably(left, right); }
  let offset = unsafe { xiom_asm_bulk_mismatch(left.data, right.data, count) };
  if offset < count {
    left[offset].compare(&right[offset])
  } else {
    left.len().compare(&right.len())
  }
}

/// The offset of the first `byte`.
#[unsafe_direct]
pub fn find(bytes: Slice[UInt8], byte: UInt8) -> Option[Int] {
  if !suits_vectors(bytes.len()) { return find_portably(bytes, byte); }
  let offset = unsafe { xiom_asm_bulk_find(bytes.data, byte, bytes.len()) };
  if offset < bytes.len() { Some(offset) } else { None }
}

/// `copy_bytes` with no assembly.
pub fn Slice[T].copy_bytes_portably(&mut self, source: Slice[UInt8]) {
  for offset in 0..source.len() { self[offset] = source[offset]; }
}

/// `fill_bytes` with no assembly.
pub fn Slice[T].fill_bytes_portably(&mut self, byte: UInt8) {
  for offset in 0..self.len() { self[offset] = byte; }
}

/// `compare` with no assembly.
pub fn compare_portably(left: Slice[UInt8], right: Slice[UInt8]) -> Int {
  for offset in 0..left.len().min(right.len()) {
    if left[offset] != right[offset] { return left[offset].compare(&right[offset]); }
  }
  left.len().compare(&right.len())
}

/// `find` with no assembly.
pub fn find_portably(bytes: Slice[UInt8], byte: UInt8) -> Option[Int] {
  bytes.position(|each| each == byte)
}

// Little-endian numbers in runs of bytes. Importing this module adds the methods.
module xiom.bytes

use runtime.panics;

/// Adds the bytes of `value`, the least significant first.
#[unsafe_direct] #[inline]
pub fn Vec[T].push_le[N](&mut self, value: N)
  ensures: self.len() == self.len()@pre + sizeof[N]()
{
  require_bytes_and_number[T, N](value);
  self.reserve(sizeof[N]());
  unsafe { *((self.data + self.length) as *N) = value; }
  self.length += sizeof[N]();
}

/// The number whose bytes start at `offset`. Panics if they are not all there.
#[unsafe_direct] #[inline]
pub fn Slice[T].read_le[N](&self, offset: Int) -> N
  ensures: offset >= 0 && offset + sizeof[N]() <= self.len()
{
  unsafe {
    let value = *(self.span_at(offset, sizeof[N]()) as *N);
    require_bytes_and_number[T, N](value);
    value
  }
}

/// Overwrites the bytes at `offset` with those of `value`. Panics if they are not all there.
#[unsafe_direct] #[inline]
pub fn Slice[T].write_le[N](&mut self, offset: Int, value: N)
  ensures: offset >= 0 && offset + sizeof[N]() <= self.len()
{
  require_bytes_and_number[T, N](value);
  unsafe { *(self.span_at(offset, sizeof[N]()) as *N) = value; }
}

#[unsafe_direct] #[inline]
fn Slice[T].span_at(&self, offset: Int, size: Int) -> *T {
  if offset < 0 || offset > self.length - size {
    panics.panic_range(offset, offset + size, self.length);
  }
  unsafe { self.data + offset }
}

/// Compiles only if `T` is a byte, and `N` a number, for which any bits are a value.
#[inline]
fn require_bytes_and_number[T, N](value: N) {
  if false {
    let _: Slice[UInt8] = Slice[T].empty();
    let _ = N.clamp(&value, value, value) as Float64 as N;
  }
}

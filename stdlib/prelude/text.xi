// Strings: immutable bytes, shared by counting.
//
// A string is a window on a buffer, so copying and slicing move no bytes. The buffer remembers
// how far it is written. A string that ends there may claim what follows, which no other string
// can see, and that makes a loop of `s = s + t` linear:
//
//   | count end limit | h e l l o , _ w o r l d . . . . |
//                       [---a---]               ^end    ^limit
//                       [----------b----------]           b + "!" writes in place; a + "!" copies
module xiom.prelude.text

use runtime.count;
use runtime.hashing;
use runtime.heap;
use runtime.libc;
use runtime.runs.SHORT;
use runtime.runs.copy_bytes;
use runtime.runs.copy_short;
use runtime.runs.head;
use runtime.runs.order;
use runtime.runs.same_bytes;

/// The bytes follow. `end` and `limit` are addresses.
pub type Buffer = { references: Int; end: Int; limit: Int; }

/// Immutable bytes, UTF-8 by convention. A literal has no owner.
#[opaque] #[counted] #[non_null]
pub type Str = { bytes: *UInt8; length: Int; owner: *Buffer; }

const HEADER_SIZE: Int = 24;

/// The empty string.
pub fn Str.new() -> Str
  ensures: result.is_empty()
{
  ""
}

/// The empty string.
pub fn Str.default() -> Str
  ensures: result.is_empty()
{
  ""
}

/// An empty string that can grow to `capacity` bytes in place.
#[unsafe_direct]
pub fn Str.with_capacity(capacity: Int) -> Str
  ensures: result.is_empty()
{
  let size = block_size(capacity);
  unsafe { in_block(heap.allocate(size), size, 0) }
}

/// A string of `length` bytes that the caller then writes.
#[unsafe_direct]
pub unchecked fn Str.unwritten(length: Int) -> Str
  ensures: result.length == length
{
  let size = block_size(length);
  unsafe { in_block(heap.allocate(size), size, length) }
}

/// A copy of `length` bytes.
#[unsafe_direct]
pub unchecked fn Str.from_raw(bytes: *UInt8, length: Int) -> Str
  ensures: result.length == length
{
  if length == 0 { return ""; }
  unsafe {
    let text = Str.unwritten(length);
    @byte_copy(text.bytes, bytes, length);
    text
  }
}

/// A copy of the bytes before the first NUL.
#[unsafe_direct]
pub unchecked fn Str.from_cstring(bytes: *UInt8) -> Str
  ensures: !result.contains("\0")
{
  unsafe { Str.from_raw(bytes, libc.strlen(bytes)) }
}

/// A C string that never changes or ends, with no copy.
#[unsafe_direct]
pub unchecked fn static_text(bytes: *UInt8) -> Str
  ensures: !result.contains("\0")
{
  unsafe { Str{ bytes: bytes, length: libc.strlen(bytes), owner: null } }
}

/// A copy of `bytes`, whether or not they are UTF-8.
#[unsafe_direct]
pub fn Str.from_utf8(bytes: Slice[UInt8]) -> Str
  ensures: result.len() == bytes.len()
{
  unsafe { Str.from_raw(bytes.data, bytes.length) }
}

/// The same as `from_utf8`.
pub fn Str.from_bytes(bytes: Slice[UInt8]) -> Str
  ensures: result.len() == bytes.len()
{
  Str.from_utf8(bytes)
}

/// The number of bytes.
#[inline]
pub fn Str.len(&self) -> Int
  ensures: result >= 0
{
  self.length
}

/// Whether there are no bytes.
#[inline]
pub fn Str.is_empty(&self) -> Bool
  ensures: result == (self.len() < 1)
{
  self.length == 0
}

/// A view of the bytes.
#[unsafe_direct] #[inline]
pub fn Str.as_bytes(&self) -> Slice[UInt8]
  ensures: result.len() == self.len()
{
  Slice[UInt8]{ data: self.bytes, length: self.length }
}

/// The byte at `index`, or 0 if there is none.
#[unsafe_direct] #[inline]
pub fn Str.byte_at(&self, index: Int) -> Int
  ensures: result is 0..=255
{
  if index as UInt < self.length as UInt { unsafe { self.bytes[index] as Int } } else { 0 }
}

/// The bytes from `start` up to `end`, both kept within the string. Copies nothing.
#[unsafe_direct]
pub fn Str.slice(&self, start: Int, end: Int) -> Str
  ensures: result.len() <= self.len()
{
  let first = if start < 0 { 0 } else { start };
  let last = if end > self.length { self.length } else { end };
  if first >= last { return ""; }
  self.retain();
  unsafe { Str{ bytes: self.bytes + first, length: last - first, owner: self.owner } }
}

/// This string and then `tail`, as `+` gives.
#[unsafe_direct]
pub fn Str.concat(&self, tail: Str) -> Str
  ensures: result.len() == self.len() + tail.len()@pre
{
  if tail.length == 0 { return self.clone(); }
  if self.length == 0 && self.owner == null { return tail; }
  let length = self.length + tail.length;
  unsafe {
    if self.claim(tail.length) {
      copy_bytes(self.bytes + self.length, tail.bytes, tail.length);
      self.retain();
      return Str{ bytes: self.bytes, length: length, owner: self.owner };
    }
    // A string that has filled its buffer is being built up, and will want more.
    let growing = self.owner != null && (*self.owner).limit - self.end_address() < tail.length;
    let size = block_size(if growing { length + self.length } else { length });
    let joined = in_block(heap.allocate(size), size, length);
    copy_bytes(joined.bytes, self.bytes, self.length);
    copy_bytes(joined.bytes + self.length, tail.bytes, tail.length);
    joined
  }
}

/// Adds `tail` at the end, as `+=` does.
#[unsafe_direct]
pub fn Str.append(&mut self, tail: Str)
  ensures: self.len() == self.len()@pre + tail.len()@pre
{
  if tail.length > SHORT || !self.has_room(tail.length) { return self.append_slowly(tail); }
  unsafe { copy_short(self.lengthen(tail.length), tail.bytes, tail.length); }
}

#[unsafe_direct] #[cold]
fn Str.append_slowly(&mut self, tail: Str) {
  if !self.is_unique() {
    *self = self.concat(tail);
    return;
  }
  if !self.has_room(tail.length) { self.enlarge(tail.length); }
  unsafe { @byte_copy(self.lengthen(tail.length), tail.bytes, tail.length); }
}

/// The same as `append`.
pub fn Str.push_str(&mut self, tail: Str)
  ensures: self.len() == self.len()@pre + tail.len()@pre
{
  self.append(tail);
}

/// Adds `character` at the end.
#[unsafe_direct] #[inline]
pub fn Str.push(&mut self, character: Char)
  ensures: self.len() == self.len()@pre + character.len_utf8()
{
  if character as Int >= 128 || !self.has_room(1) { return self.push_slowly(character); }
  unsafe { *self.lengthen(1) = character as UInt8; }
}

#[cold]
fn Str.push_slowly(&mut self, character: Char) { self.append(character.to_str()); }

/// An equal string with a NUL after its end, for C to read.
#[unsafe_direct]
pub fn Str.terminated(&self) -> Str
  ensures: result.len() == self.len()
{
  // A literal has a byte after it. In a buffer, one that is written stays while a copy lives.
  let is_followed = self.owner == null
    || (count.OTHER_THREADS == 0 && unsafe { (*self.owner).end } > self.end_address());
  if is_followed && unsafe { self.bytes[self.length] } == 0 { return self.clone(); }
  var text = self.concat("\0");
  text.length -= 1;
  text
}

/// The string itself.
#[inline] #[lends]
pub fn Str.to_str(&self) -> Str
  ensures: result == *self
{
  *self
}

/// Another reference to the same bytes.
#[unsafe_direct] #[inline]
pub fn Str.clone(&self) -> Str
  ensures: result.len() == self.len()
{
  self.retain();
  Str{ bytes: self.bytes, length: self.length, owner: self.owner }
}

/// Whether the bytes are equal.
#[unsafe_direct] #[inline]
pub fn Str.eq(&self, other: &Str) -> Bool
  ensures: result => self.len() == other.len()
{
  self.length == other.length && unsafe { same_bytes(self.bytes, other.bytes, other.length) }
}

/// Orders strings by their bytes: -1, 0 or 1.
#[unsafe_direct]
pub fn Str.compare(&self, other: &Str) -> Int
  ensures: result is -1..=1
{
  let count = self.len().min(other.length);
  let (first, second) = unsafe { (head(self.bytes, count), head(other.bytes, count)) };
  if first != second { return 2 * (first > second) as Int - 1; }
  if count <= 8 { self.len().compare(&other.len()) } else { self.compare_whole(other) }
}

/// Apart, since the first eight bytes decide most comparisons.
#[unsafe_direct] #[cold]
fn Str.compare_whole(&self, other: &Str) -> Int {
  let tie = self.len().compare(&other.len());
  unsafe { order(self.bytes, other.bytes, self.len().min(other.length), tie) }
}

/// A hash of the bytes, the same in every run.
pub fn Str.hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0xE18485764BA03644
{
  hashing.hash_bytes(self.bytes, self.length, 0)
}

#[inline]
fn Str.drop(&mut self) { if self.owner != null { release_buffer(self.owner); } }

#[unsafe_direct]
fn release_buffer(buffer: *Buffer) {
  unsafe {
    if count.release(buffer as *Int) {
      heap.deallocate(buffer as *UInt8, (*buffer).limit - buffer as Int);
    }
  }
}

#[unsafe_direct] #[inline]
fn Str.retain(&self) { unsafe { if self.owner != null { count.retain(self.owner as *Int); } } }

#[unsafe_direct] #[inline]
fn Str.is_unique(&self) -> Bool {
  unsafe { self.owner != null && count.is_unique(self.owner as *Int) }
}

#[unsafe_direct] #[inline]
fn Str.end_address(&self) -> Int { unsafe { self.bytes as Int + self.length } }

fn block_size(capacity: Int) -> Int { (HEADER_SIZE + heap.array_size[UInt8](capacity) + 15) & -16 }

#[unsafe_direct] #[inline]
fn in_block(block: *UInt8, size: Int, length: Int) -> Str {
  unsafe {
    let bytes = block + HEADER_SIZE;
    let buffer = block as *Buffer;
    *buffer = Buffer{ references: 1, end: bytes as Int + length, limit: block as Int + size };
    Str{ bytes: bytes, length: length, owner: buffer }
  }
}

/// Takes the `extra` bytes after this string, if they are there and nobody else can see them.
#[unsafe_direct] #[inline]
fn Str.claim(&self, extra: Int) -> Bool {
  let buffer = self.owner;
  let end = self.end_address();
  unsafe {
    if buffer == null || (*buffer).limit - end < extra { return false; }
    if count.OTHER_THREADS != 0 {
      return @atomic_compare_swap(&mut (*buffer).end as *Int, end, end + extra) == end;
    }
    if (*buffer).end != end && !self.is_unique() { return false; }
    (*buffer).end = end + extra;
    true
  }
}

/// Whether this is the only string in its buffer, and `extra` more bytes fit there.
#[unsafe_direct] #[inline]
fn Str.has_room(&self, extra: Int) -> Bool {
  unsafe { self.is_unique() && (*self.owner).limit - self.end_address() >= extra }
}

/// Adds `extra` bytes, for which there is room, for the caller to write.
#[unsafe_direct] #[inline]
fn Str.lengthen(&mut self, extra: Int) -> *UInt8 {
  unsafe {
    let fresh = self.bytes + self.length;
    (*self.owner).end = fresh as Int + extra;
    self.length += extra;
    fresh
  }
}

#[unsafe_direct] #[cold]
fn Str.enlarge(&mut self, extra: Int) {
  unsafe {
    let block = self.owner as *UInt8;
    let size = block_size(2 * self.length + extra);
    if self.bytes != block + HEADER_SIZE {
      @byte_move(block + HEADER_SIZE, self.bytes, self.length);
      self.bytes = block + HEADER_SIZE;
    }
    let moved = heap.reallocate(block, (*self.owner).limit - block as Int, size);
    @ptr_write(self as *Str, in_block(moved, size, self.length));
  }
}

// A borrowed run of elements. Vectors and arrays have these methods too.
module xiom.prelude.slice

use runtime.hashing;
use runtime.panics;
use runtime.runs;

const SEARCH_BLOCK: Int = 64;

/// A view of a run of elements.
#[opaque] #[view]
pub type Slice[T] = { data: *T; length: Int; }

/// A view of nothing.
#[unsafe_direct]
pub fn Slice[T].empty() -> Slice[T]
  ensures: result.is_empty()
{
  unsafe { Slice[T]{ data: 16 as *T, length: 0 } }
}

/// The number of elements.
#[inline]
pub fn Slice[T].len(&self) -> Int
  ensures: result >= 0
{
  self.length
}

/// Whether there are no elements.
#[inline]
pub fn Slice[T].is_empty(&self) -> Bool
  ensures: result == (self.len() < 1)
{
  self.length == 0
}

/// The element that `items[index]` reads. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn Slice[T].index(&self, index: Int) -> &T
  ensures: index >= 0 && index < self.len()
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &self.data[index] }
}

/// The element that `items[index]` changes. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn Slice[T].index_mut(&mut self, index: Int) -> &mut T
  ensures: index >= 0 && index < self.len()@pre
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &mut self.data[index] }
}

/// The elements from `start` up to `end`. Panics if they are not all there.
#[unsafe_direct] #[inline] #[consumes]
pub fn Slice[T].slice(self, start: Int, end: Int) -> Slice[T]
  ensures: result.len() == end - start
{
  if end as UInt > self.length as UInt || start as UInt > end as UInt {
    panics.panic_range(start, end, self.length);
  }
  unsafe { Slice[T]{ data: self.data + start, length: end - start } }
}

/// A copy of the element at `index`.
#[inline] #[lends]
pub fn Slice[T].get(&self, index: Int) -> Option[T]
  ensures: result.is_some() == (index >= 0 && index < self.len())
{
  if index as UInt < self.length as UInt { Some(self[index]) } else { None }
}

/// Borrows the element at `index`.
pub fn Slice[T].get_ref(&self, index: Int) -> Option[&T]
  ensures: result.is_some() == (index >= 0 && index < self.len())
{
  if index as UInt < self.length as UInt { Some(&self[index]) } else { None }
}

/// Borrows the element at `index`, to change it.
pub fn Slice[T].get_mut(&mut self, index: Int) -> Option[&mut T]
  ensures: result.is_some() == (index >= 0 && index < self.len()@pre)
{
  if index as UInt < self.length as UInt { Some(&mut self[index]) } else { None }
}

/// A copy of the first element.
#[lends]
pub fn Slice[T].first(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.get(0)
}

/// A copy of the last element.
#[lends]
pub fn Slice[T].last(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.get(self.length - 1)
}

/// Borrows the first element.
pub fn Slice[T].first_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.get_ref(0)
}

/// Borrows the last element.
pub fn Slice[T].last_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.get_ref(self.length - 1)
}

/// Borrows the last element, to change it.
pub fn Slice[T].last_mut(&mut self) -> Option[&mut T]
  ensures: result.is_none() == self.is_empty()@pre
{
  self.get_mut(self.length - 1)
}

/// Replaces the element at `index`. Panics if there is none.
#[inline]
pub fn Slice[T].set(&mut self, index: Int, value: T)
  ensures: index >= 0 && index < self.len()
{
  self[index] = value;
}

/// Exchanges two elements. Panics if either is missing.
#[unsafe_direct] #[inline]
pub fn Slice[T].swap(&mut self, first: Int, second: Int)
  ensures: first >= 0 && first < self.len() && second >= 0 && second < self.len()
{
  unsafe {
    let left = &mut self[first] as *T;
    let right = &mut self[second] as *T;
    let saved = @ptr_read(left);
    @ptr_write(left, @ptr_read(right));
    @ptr_write(right, saved);
  }
}

/// Turns the order round.
pub fn Slice[T].reverse(&mut self)
  ensures: self.len() == self.len()@pre
{
  for index in 0..self.length / 2 { self.swap(index, self.length - 1 - index); }
}

/// Replaces every element with a copy of `value`.
pub fn Slice[T].fill(&mut self, value: T)
  ensures: self.len() == self.len()@pre
{
  for index in 0..self.length { self[index] = @copy(value); }
}

/// Replaces the elements with copies of `source`, which is as long.
#[unsafe_direct]
pub fn Slice[T].copy_from_slice(&mut self, source: Slice[T])
  ensures: self.len() == source.len()
{
  if source.length != self.length { panic("copy_from_slice needs slices of one length"); }
  if @is_bitwise(T) {
    unsafe { @byte_move(self.data, source.data, self.length * sizeof[T]()); }
  } else {
    for index in 0..self.length { self[index] = @copy(source[index]); }
  }
}

/// A vector of copies of the elements.
#[consumes]
pub fn Slice[T].to_vec(self) -> Vec[T]
  ensures: result.len() == self.len()@pre
{
  var items = Vec[T].with_capacity(self.length);
  items.extend(self);
  items
}

/// Whether some element equals `value`.
pub fn Slice[T].contains(&self, value: &T) -> Bool
  ensures: result => !self.is_empty()
{
  self.index_of(value).is_some()
}

/// Where the first element that equals `value` is.
#[unsafe_direct]
pub fn Slice[T].index_of(&self, value: &T) -> Option[Int]
  ensures: result is Some(index) => index < self.len()
{
  if @is_same(T, UInt8) {
    let offset = unsafe { runs.find_byte(self.data, *value, self.length) };
    if offset < self.length { return Some(offset); }
  } else {
    var start = 0;
    if is_integer[T]() && self.length >= SEARCH_BLOCK { start = self.skip_blocks_without(value); }
    for index in start..self.length { if self[index] == *value { return Some(index); } }
  }
  None
}

/// A loop with no way out but its end can run in vectors.
#[cold]
fn Slice[T].skip_blocks_without(&self, value: &T) -> Int {
  var start = 0;
  while self.length - start >= SEARCH_BLOCK {
    var count = 0;
    for index in start..start + SEARCH_BLOCK { count += (self[index] == *value) as Int; }
    if count > 0 { break; }
    start += SEARCH_BLOCK;
  }
  start
}

/// Where the first element that passes `test` is.
pub fn Slice[T].position(&self, test: impl fn(T) -> Bool) -> Option[Int]
  ensures: result is Some(index) => index < self.len()
{
  for index in 0..self.length { if test(self[index]) { return Some(index); } }
  None
}

/// Whether some element passes `test`.
pub fn Slice[T].any(&self, test: impl fn(T) -> Bool) -> Bool
  ensures: result => !self.is_empty()
{
  self.position(test).is_some()
}

/// Whether no element passes `test`.
pub fn Slice[T].none(&self, test: impl fn(T) -> Bool) -> Bool
  ensures: self.is_empty() => result
{
  self.position(test).is_none()
}

/// Whether every element passes `test`.
pub fn Slice[T].all(&self, test: impl fn(T) -> Bool) -> Bool
  ensures: result || !self.is_empty()
{
  for index in 0..self.length { if !test(self[index]) { return false; } }
  true
}

/// Whether the first elements are those of `prefix`.
#[unsafe_direct]
pub fn Slice[T].starts_with(&self, prefix: Slice[T]) -> Bool
  ensures: result => prefix.len() <= self.len()
{
  if prefix.length > self.length { return false; }
  if is_integer[T]() {
    let size = prefix.length * sizeof[T]();
    return unsafe { runs.same_bytes(self.data as *UInt8, prefix.data as *UInt8, size) };
  }
  for index in 0..prefix.length { if self[index] != prefix[index] { return false; } }
  true
}

/// The usual types whose values are equal exactly when their bytes are.
#[inline]
fn is_integer[T]() -> Bool {
  @is_same(T, UInt8) || @is_same(T, Int) || @is_same(T, UInt) || @is_same(T, Int32)
}

/// The text of each element, with `separator` between them.
pub fn Slice[T].join(&self, separator: Str) -> Str
  ensures: result.len() >= (self.len() - 1) * separator.len()
{
  if @is_same(T, Str) {
    join_strings(*self, separator)
  } else {
    var text = "";
    for index in 0..self.length {
      if index > 0 { text += separator; }
      text += self[index].to_str();
    }
    text
  }
}

#[unsafe_direct]
fn join_strings(parts: Slice[Str], separator: Str) -> Str {
  if parts.length <= 1 { return parts.first().unwrap_or(""); }
  var length = separator.len().saturating_mul(parts.length - 1);
  for part in parts { if length >= 0 { length += part.length; } }
  unsafe {
    let text = Str.unwritten(length);
    runs.copy_bytes(text.bytes, parts[0].bytes, parts[0].length);
    var end = text.bytes + parts[0].length;
    for part in parts.slice(1, parts.length) {
      runs.copy_bytes(end, separator.bytes, separator.length);
      runs.copy_bytes(end + separator.length, part.bytes, part.length);
      end = end + (separator.length + part.length);
    }
    text
  }
}

/// Whether the elements are equal, one by one.
pub fn Slice[T].eq(&self, other: &Slice[T]) -> Bool
  ensures: result => self.len() == other.len()
{
  self.length == other.length && self.starts_with(*other)
}

/// Orders slices as a dictionary orders words.
pub fn Slice[T].compare(&self, other: &Slice[T]) -> Int
  ensures: result == 0 => self.len() == other.len()
{
  for index in 0..self.len().min(other.length) {
    let order = self[index].compare(&other[index]);
    if order != 0 { return order; }
  }
  self.len().compare(&other.len())
}

/// A hash of the elements.
pub fn Slice[T].hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0
{
  var state = self.length as UInt64;
  for index in 0..self.length {
    state = hashing.combine_hashes(state, self[index].hash() as UInt64);
  }
  state
}

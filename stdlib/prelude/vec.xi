// A growable array. What only reads or rearranges elements is on `Slice`.
module xiom.prelude.vec

use runtime.heap;
use runtime.panics;
use xiom.prelude.places;

/// Owns a run of elements that can grow.
#[opaque] #[owning] #[non_null]
pub type Vec[T] = { data: *T; length: Int; room: Int; }

/// An empty vector, which allocates nothing yet.
#[unsafe_direct] #[inline]
pub fn Vec[T].new() -> Vec[T]
  ensures: result.is_empty()
{
  unsafe { Vec[T]{ data: heap.no_block() as *T, length: 0, room: 0 } }
}

/// An empty vector.
pub fn Vec[T].default() -> Vec[T]
  ensures: result.is_empty()
{
  Vec[T].new()
}

/// An empty vector with room for `capacity` elements.
#[unsafe_direct] #[inline]
pub fn Vec[T].with_capacity(capacity: Int) -> Vec[T]
  ensures: result.is_empty() && (result.capacity() >= capacity || sizeof[T]() == 0)
{
  if capacity <= 0 || sizeof[T]() == 0 { return Vec[T].new(); }
  unsafe {
    Vec[T]{ data: heap.allocate(heap.array_size[T](capacity)) as *T, length: 0, room: capacity }
  }
}

/// `count` copies of `value`.
#[unsafe_direct] #[inline]
pub fn Vec[T].filled(count: Int, value: T) -> Vec[T]
  ensures: result.len() == count
{
  if count < 0 { panic("a vector's length cannot be negative"); }
  var items = Vec[T].with_capacity(count);
  write_copies(items.data, count, value);
  items.length = count;
  items.room = count;
  items
}

/// The number of elements.
#[inline]
pub fn Vec[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.capacity()
{
  self.length
}

/// Whether there are no elements.
#[inline]
pub fn Vec[T].is_empty(&self) -> Bool
  ensures: result == (self.len() < 1)
{
  self.length == 0
}

/// How many elements fit before the vector must grow.
pub fn Vec[T].capacity(&self) -> Int
  ensures: result >= self.len()
{
  self.room
}

/// The element that `items[index]` reads. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn Vec[T].index(&self, index: Int) -> &T
  ensures: index >= 0 && index < self.len()
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &self.data[index] }
}

/// The element that `items[index]` changes. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn Vec[T].index_mut(&mut self, index: Int) -> &mut T
  ensures: index >= 0 && index < self.len()@pre
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &mut self.data[index] }
}

/// A view of every element.
#[unsafe_direct] #[inline]
pub fn Vec[T].as_slice(&self) -> Slice[T]
  ensures: result.len() == self.len()
{
  Slice[T]{ data: self.data, length: self.length }
}

/// A writable view of every element.
#[unsafe_direct] #[inline]
pub fn Vec[T].as_mut_slice(&mut self) -> Slice[T]
  ensures: result.len() == self.len()@pre
{
  Slice[T]{ data: self.data, length: self.length }
}

/// A view of the elements from `start` up to `end`. Panics if they are not all there.
#[inline]
pub fn Vec[T].slice(&self, start: Int, end: Int) -> Slice[T]
  ensures: result.len() == end - start && end <= self.len()
{
  self.as_slice().slice(start, end)
}

/// Like `slice`, but writable.
#[inline]
pub fn Vec[T].slice_mut(&mut self, start: Int, end: Int) -> Slice[T]
  ensures: result.len() == end - start && end <= self.len()@pre
{
  self.as_mut_slice().slice(start, end)
}

/// Adds `value` at the end.
#[unsafe_direct] #[inline]
pub fn Vec[T].push(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  let length = self.length;
  if length == self.room { self.grow(1); }
  unsafe { @ptr_write(self.data + length, value); }
  self.length = length + 1;
}

/// Removes the last element.
#[unsafe_direct] #[inline]
pub fn Vec[T].pop(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_some() == (self.len()@pre > 0)
{
  if self.length == 0 { return None; }
  self.length -= 1;
  unsafe { Some(@ptr_read(self.data + self.length)) }
}

/// Makes room for `additional` more elements.
#[inline]
pub fn Vec[T].reserve(&mut self, additional: Int)
  ensures: self.capacity() - self.len() >= additional
{
  if additional > self.room - self.length { self.grow(additional); }
}

/// The call takes no address of the vector, which can therefore stay in registers.
#[unsafe_direct] #[inline]
fn Vec[T].grow(&mut self, additional: Int) {
  unsafe {
    let (data, room) = grown(self.data as *UInt8, self.room, self.length + additional, sizeof[T]());
    self.data = data as *T;
    self.room = room;
  }
}

/// The storage and the room for at least `needed` elements of `size` bytes.
#[unsafe_direct] #[cold]
fn grown(data: *UInt8, old_room: Int, needed: Int, size: Int) -> (*UInt8, Int) {
  let least = if size == 1 { 16 } elif size <= 1024 { 4 } else { 1 };
  let room = if needed < 0 { needed } else { needed.max(old_room * 2).max(least) };
  let bytes = heap.array_size[UInt8](if room.multiply_high(size) == 0 { room * size } else { -1 });
  unsafe { (if size == 0 { data } else { heap.reallocate(data, old_room * size, bytes) }, room) }
}

#[unsafe_direct]
fn write_copies[T](data: *T, count: Int, value: T) {
  unsafe {
    if @is_bitwise(T) {
      // The system's copy is far wider than a loop's stores, and its source stays in the cache.
      var done = count.min(16);
      for index in 0..done { data[index] = value; }
      while done < count {
        let step = (count - done).min(done).min(4096);
        @byte_copy(data + done, data, step * sizeof[T]());
        done += step;
      }
    } else {
      for index in 0..count { @ptr_write(data + index, @copy(value)); }
    }
  }
}

/// Keeps only the first `length` elements.
#[unsafe_direct] #[inline]
pub fn Vec[T].truncate(&mut self, length: Int)
  ensures: self.len() == self.len()@pre.min(length.max(0))
{
  let old_length = self.length;
  if length >= old_length { return; }
  let kept = if length < 0 { 0 } else { length };
  self.length = kept;
  if @needs_drop(T) {
    for index in kept..old_length { unsafe { @drop_in_place(self.data + index); } }
  }
}

/// Removes every element, and keeps the storage.
#[inline]
pub fn Vec[T].clear(&mut self)
  ensures: self.is_empty()
{
  self.truncate(0);
}

/// Sets the length, by dropping elements or adding copies of `value`.
#[unsafe_direct]
pub fn Vec[T].resize(&mut self, length: Int, value: T)
  ensures: self.len() == length.max(0)
{
  if length <= self.length { return self.truncate(length); }
  self.reserve(length - self.length);
  unsafe { write_copies(self.data + self.length, length - self.length, value); }
  self.length = length;
}

/// Puts `value` at `index`, and moves later elements up. Panics if `index` is past the end.
#[unsafe_direct]
pub fn Vec[T].insert(&mut self, index: Int, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  if index as UInt > self.length as UInt { panics.panic_index(index, self.length); }
  self.reserve(1);
  unsafe {
    @byte_move(self.data + (index + 1), self.data + index, (self.length - index) * sizeof[T]());
    @ptr_write(self.data + index, value);
  }
  self.length += 1;
}

/// Takes out the element at `index`, and moves later ones down.
#[unsafe_direct]
pub fn Vec[T].remove(&mut self, index: Int) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  if index as UInt >= self.length as UInt { return None; }
  unsafe {
    let value = @ptr_read(self.data + index);
    @byte_move(self.data + index, self.data + (index + 1), (self.length - index - 1) * sizeof[T]());
    self.length -= 1;
    Some(value)
  }
}

/// Takes out the element at `index`, and puts the last in its place. Panics if there is none.
pub fn Vec[T].swap_remove(&mut self, index: Int) -> T
  ensures: self.len() == self.len()@pre - 1
{
  let last = self.length - 1;
  self.swap(index, last);
  self.pop().unwrap()
}

/// Adds a copy of each of `items`.
#[unsafe_direct]
pub fn Vec[T].extend(&mut self, items: Slice[T])
  ensures: self.len() == self.len()@pre + items.len()
{
  self.reserve(items.length);
  if @is_bitwise(T) {
    unsafe { @byte_copy(self.data + self.length, items.data, items.length * sizeof[T]()); }
    self.length += items.length;
  } else {
    for index in 0..items.length { self.push(@copy(items[index])); }
  }
}

/// The same as `extend`.
pub fn Vec[T].extend_from_slice(&mut self, items: Slice[T])
  ensures: self.len() == self.len()@pre + items.len()
{
  self.extend(items);
}

/// Moves every element of `other` to the end of this vector.
#[unsafe_direct]
pub fn Vec[T].append(&mut self, other: &mut Vec[T])
  ensures: self.len() == self.len()@pre + other.len()@pre && other.is_empty()
{
  self.reserve(other.length);
  unsafe { @byte_copy(self.data + self.length, other.data, other.length * sizeof[T]()); }
  self.length += other.length;
  other.length = 0;
}

/// Moves the elements from `index` on into a new vector. Panics if `index` is past the end.
#[unsafe_direct]
pub fn Vec[T].split_off(&mut self, index: Int) -> Vec[T]
  ensures: self.len() == index && result.len() == self.len()@pre - index
{
  if index as UInt > self.length as UInt { panics.panic_index(index, self.length); }
  var rest = Vec[T].new();
  rest.reserve(self.length - index);
  unsafe { @byte_copy(rest.data, self.data + index, (self.length - index) * sizeof[T]()); }
  rest.length = self.length - index;
  self.length = index;
  rest
}

/// Keeps only the elements that pass `test`, in order.
pub fn Vec[T].retain(&mut self, test: impl fn(&T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  self.sift(|items, index, kept| test(&items[index]));
}

/// Removes each element that equals the one before it.
pub fn Vec[T].dedup(&mut self)
  ensures: self.len() <= self.len()@pre
{
  self.sift(|items, index, kept| kept == 0 || items[index] != items[kept - 1]);
}

/// `keeps` is given the vector, an element's index, and how many at the start are kept so far.
#[inline]
fn Vec[T].sift(&mut self, keeps: impl fn(&mut Vec[T], Int, Int) -> Bool) {
  var kept = 0;
  for index in 0..self.length {
    if keeps(self, index, kept) {
      self.swap(kept, index);
      kept += 1;
    }
  }
  self.truncate(kept);
}

/// Gives back the storage that no element uses.
pub fn Vec[T].shrink_to_fit(&mut self)
  ensures: self.len() == self.len()@pre
{
  var exact = Vec[T].with_capacity(self.length);
  exact.append(self);
  places.swap(self, &mut exact);
}

/// A copy of every element.
pub fn Vec[T].clone(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.as_slice().to_vec()
}

fn Vec[T].clone_each(&self) -> Vec[T] {
  var items = Vec[T].with_capacity(self.length);
  for index in 0..self.length { items.push(self[index].clone()); }
  items
}

/// Whether the elements are equal, one by one.
pub fn Vec[T].eq(&self, other: &Vec[T]) -> Bool
  ensures: result => self.len() == other.len()
{
  self.as_slice().eq(&other.as_slice())
}

/// Orders vectors as a dictionary orders words.
pub fn Vec[T].compare(&self, other: &Vec[T]) -> Int
  ensures: result == 0 => self.len() == other.len()
{
  self.as_slice().compare(&other.as_slice())
}

/// A hash of the elements.
pub fn Vec[T].hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0
{
  self.as_slice().hash()
}

#[unsafe_direct] #[inline]
fn Vec[T].drop(&mut self) {
  if @needs_drop(T) {
    if self.room != 0 { drop_elements(self.data, self.length, self.room); }
  } else {
    release_storage(self.data, self.room);
  }
}

#[unsafe_direct]
fn release_storage[T](data: *T, room: Int) {
  unsafe { if room * sizeof[T]() != 0 { heap.deallocate(data as *UInt8, room * sizeof[T]()); } }
}

/// Follows last elements in a loop, so that a deep tree cannot overflow the stack.
#[unsafe_direct]
fn drop_elements[T](data: *T, length: Int, room: Int) {
  unsafe {
    while room != 0 {
      var tail = @zeroed(Vec[T]);
      for index in 0..length - 1 { @drop_in_place(data + index); }
      if length > 0 { @drop_head(data + (length - 1), &mut tail as *Vec[T]); }
      release_storage(data, room);
      data = tail.data;
      length = tail.length;
      room = tail.room;
      @forget(tail);
    }
  }
}

// Sequences that grow and shrink at their ends.
module xiom.collections.deque

use runtime.heap;
use runtime.panics;
use xiom.iter.sources.OwnedItems;
use xiom.prelude.places;

/// A ring of elements. `room` is 0 or a power of two.
#[opaque] #[owning] #[non_null]
pub type VecDeque[T] = { slots: *T; room: Int; head: Int; length: Int; }

/// Another name for `VecDeque`, which does all that a linked list does, faster.
pub type LinkedList[T] = VecDeque[T];

/// A `VecDeque`, used through `enqueue`, `dequeue` and `peek`.
pub type Queue[T] = VecDeque[T];

/// The elements of a ring, from the front.
#[opaque]
pub type RingItems[T] = { ring: &VecDeque[T]; place: Int; }

/// Copies of the elements of a ring, from the front.
#[opaque]
pub type RingCopies[T] = { items: RingItems[T]; }

/// The elements of a ring, from the front, to be changed.
#[opaque] #[view]
pub type RingItemsMut[T] = { ring: *VecDeque[T]; place: Int; }

/// An empty ring.
#[unsafe_direct]
pub fn VecDeque[T].new() -> VecDeque[T]
  ensures: result.is_empty()
{
  unsafe { VecDeque[T]{ slots: heap.no_block() as *T, room: 0, head: 0, length: 0 } }
}

/// An empty ring.
pub fn VecDeque[T].default() -> VecDeque[T]
  ensures: result.is_empty()
{
  VecDeque[T].new()
}

/// An empty ring with room for `capacity` elements.
pub fn VecDeque[T].with_capacity(capacity: Int) -> VecDeque[T]
  ensures: result.is_empty() && result.room >= capacity
{
  var ring = VecDeque[T].new();
  if capacity > 0 { ring.enlarge(heap.array_size[UInt8](capacity).next_power_of_two()); }
  ring
}

/// The number of elements.
pub fn VecDeque[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.room
{
  self.length
}

/// Whether there are no elements.
pub fn VecDeque[T].is_empty(&self) -> Bool
  ensures: result == self.front_ref().is_none()
{
  self.length == 0
}

/// Adds `value` at the back.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].push_back(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  if self.length == self.room { self.enlarge((2 * self.room).max(4)); }
  unsafe { @ptr_write(self.slot(self.length), value); }
  self.length += 1;
}

/// Adds `value` at the front.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].push_front(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  if self.length == self.room { self.enlarge((2 * self.room).max(4)); }
  unsafe { @ptr_write(self.slot(-1), value); }
  self.head = (self.head - 1) & (self.room - 1);
  self.length += 1;
}

/// Removes the front element.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].pop_front(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_some() == (self.len()@pre > 0)
{
  if self.length == 0 { return None; }
  let head = self.head;
  self.head = (head + 1) & (self.room - 1);
  self.length -= 1;
  unsafe { Some(@ptr_read(self.slots + head)) }
}

/// Removes the back element.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].pop_back(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_some() == (self.len()@pre > 0)
{
  if self.length == 0 { return None; }
  self.length -= 1;
  unsafe { Some(@ptr_read(self.slot(self.length))) }
}

/// A copy of the element `index` places from the front.
#[lends]
pub fn VecDeque[T].get(&self, index: Int) -> Option[T]
  ensures: result.is_some() == (index >= 0 && index < self.len())
{
  Some(*self.get_ref(index)?)
}

/// Borrows the element `index` places from the front, to change it.
pub fn VecDeque[T].get_mut(&mut self, index: Int) -> Option[&mut T]
  ensures: result.is_some() == (index >= 0 && index < self.len()@pre)
{
  if index < 0 || index >= self.length { None } else { Some(&mut self[index]) }
}

/// Borrows the element `index` places from the front.
pub fn VecDeque[T].get_ref(&self, index: Int) -> Option[&T]
  ensures: result.is_some() == (index >= 0 && index < self.len())
{
  if index < 0 || index >= self.length { None } else { Some(&self[index]) }
}

/// Borrows the front element.
pub fn VecDeque[T].front_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.get_ref(0)
}

/// Borrows the back element.
pub fn VecDeque[T].back_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.get_ref(self.length - 1)
}

/// A copy of the front element.
#[lends]
pub fn VecDeque[T].front(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.get(0)
}

/// A copy of the back element.
#[lends]
pub fn VecDeque[T].back(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.get(self.length - 1)
}

/// The element that `ring[index]` reads. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].index(&self, index: Int) -> &T
  ensures: index >= 0 && index < self.len()
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &*self.slot(index) }
}

/// The element that `ring[index]` changes. Panics if there is none.
#[unsafe_direct] #[inline]
pub fn VecDeque[T].index_mut(&mut self, index: Int) -> &mut T
  ensures: index >= 0 && index < self.len()@pre
{
  if index as UInt >= self.length as UInt { panics.panic_index(index, self.length); }
  unsafe { &mut *self.slot(index) }
}

/// Whether some element equals `value`.
pub fn VecDeque[T].contains(&self, value: &T) -> Bool
  ensures: result => !self.is_empty()
{
  for place in 0..self.length { if self[place] == *value { return true; } }
  false
}

/// Removes every element, and keeps the storage.
pub fn VecDeque[T].clear(&mut self)
  ensures: self.is_empty()
{
  if @needs_drop(T) { while self.pop_front().is_some() {} }
  self.length = 0;
}

/// Adds a copy of each of `values` at the back.
pub fn VecDeque[T].extend(&mut self, values: Slice[T])
  ensures: self.len() == self.len()@pre + values.len()
{
  for value in values { self.push_back(@copy(value)); }
}

/// Borrows the front element, to change it.
pub fn VecDeque[T].front_mut(&mut self) -> Option[&mut T]
  ensures: result.is_none() == self.is_empty()@pre
{
  self.get_mut(0)
}

/// Borrows the back element, to change it.
pub fn VecDeque[T].back_mut(&mut self) -> Option[&mut T]
  ensures: result.is_none() == self.is_empty()@pre
{
  self.get_mut(self.length - 1)
}

/// Exchanges two elements. Panics if either is not there.
#[unsafe_direct]
pub fn VecDeque[T].swap(&mut self, first: Int, second: Int)
  ensures: first.min(second) >= 0 && first.max(second) < self.len()
{
  unsafe {
    let (one, other) = (&mut self[first] as *T, &mut self[second] as *T);
    if first != second { places.swap(&mut *one, &mut *other); }
  }
}

/// Puts `value` at `index`, and moves later elements back. Panics if `index` is past the end.
pub fn VecDeque[T].insert(&mut self, index: Int, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  if index as UInt > self.length as UInt { panics.panic_index(index, self.length); }
  self.push_back(value);
  for step in 1..self.length - index { self.swap(self.length - step, self.length - step - 1); }
}

/// Takes out the element at `index`, and moves earlier ones back.
pub fn VecDeque[T].remove(&mut self, index: Int) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  if index as UInt >= self.length as UInt { return None; }
  for step in 0..index { self.swap(index - step, index - step - 1); }
  self.pop_front()
}

/// Moves the first `count` elements to the back. `count` is taken modulo the length.
pub fn VecDeque[T].rotate_left(&mut self, count: Int)
  ensures: self.len() == self.len()@pre
{
  let steps = count.rem_euclid(self.length.max(1));
  if 2 * steps <= self.length {
    for _ in 0..steps { self.push_back(self.pop_front().unwrap()); }
  } else {
    for _ in steps..self.length { self.push_front(self.pop_back().unwrap()); }
  }
}

/// Moves the last `count` elements to the front. `count` is taken modulo the length.
pub fn VecDeque[T].rotate_right(&mut self, count: Int)
  ensures: self.len() == self.len()@pre
{
  self.rotate_left(-count.rem_euclid(self.length.max(1)));
}

/// Keeps only the elements that pass `test`, in order.
pub fn VecDeque[T].retain(&mut self, test: impl fn(&T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  for _ in 0..self.length { if test(&self[0]) { self.rotate_left(1); } else { self.pop_front(); } }
}

/// Keeps only the first `length` elements.
pub fn VecDeque[T].truncate(&mut self, length: Int)
  ensures: self.len() == length.clamp(0, self.len()@pre)
{
  while self.length > length.max(0) { self.pop_back(); }
}

/// Moves every element of `other` to the back of this ring.
pub fn VecDeque[T].append(&mut self, other: &mut VecDeque[T])
  ensures: self.len() == self.len()@pre + other.len()@pre && other.is_empty()
{
  while let Some(value) = other.pop_front() { self.push_back(value); }
}

/// The elements themselves, from the front.
#[consumes]
pub fn VecDeque[T].into_iter(self) -> OwnedItems[T]
  ensures: result.len() == self.len()@pre
{
  var reversed = Vec[T].with_capacity(self.length);
  while let Some(value) = self.pop_back() { reversed.push(value); }
  OwnedItems[T]{ reversed }
}

/// Borrows each element in turn, to change it.
pub fn VecDeque[T].iter_mut(&mut self) -> RingItemsMut[T]
  ensures: result.place == 0
{
  self.elements_mut()
}

/// A copy of every element.
pub fn VecDeque[T].clone(&self) -> VecDeque[T]
  ensures: result.len() == self.len()
{
  var copy = VecDeque[T].with_capacity(self.length);
  for place in 0..self.length { copy.push_back(@copy(self[place])); }
  copy
}

fn VecDeque[T].clone_each(&self) -> VecDeque[T] {
  var copy = VecDeque[T].with_capacity(self.length);
  for value in self { copy.push_back(value.clone()); }
  copy
}

/// Such as `[1, 2, 3]`.
pub fn VecDeque[T].to_str(&self) -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  "[" + self.to_vec().join(", ") + "]"
}

/// Copies of the elements, from the front.
pub fn VecDeque[T].to_vec(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  var values = Vec[T].with_capacity(self.length);
  for place in 0..self.length { values.push(@copy(self[place])); }
  values
}

/// Copies of the elements, from the front.
pub fn VecDeque[T].iter(&self) -> RingCopies[T]
  ensures: result.items.place == 0
{
  RingCopies[T]{ items: self.elements() }
}

/// A copy of the next element.
#[lends]
pub fn RingCopies[T].next(&mut self) -> Option[T]
  ensures: result.is_some() == (self.items.place > self.items.place@pre)
{
  Some(*self.items.next()?)
}

/// What `for` visits.
pub fn VecDeque[T].elements(&self) -> RingItems[T]
  ensures: result.place == 0
{
  RingItems[T]{ ring: self, place: 0 }
}

/// Borrows the next element.
pub fn RingItems[T].next(&mut self) -> Option[&T]
  ensures: self.place == self.place@pre + result.is_some() as Int
{
  if self.place >= self.ring.len() { return None; }
  self.place += 1;
  Some(&self.ring[self.place - 1])
}

/// What `for` visits in `&mut ring`.
#[unsafe_direct]
pub fn VecDeque[T].elements_mut(&mut self) -> RingItemsMut[T]
  ensures: result.place == 0
{
  unsafe { RingItemsMut[T]{ ring: self as *VecDeque[T], place: 0 } }
}

/// Borrows the next element, to change it.
#[unsafe_direct]
pub fn RingItemsMut[T].next(&mut self) -> Option[&mut T]
  ensures: result.is_some() == (self.place > self.place@pre)
{
  unsafe {
    if self.place >= (*self.ring).length { return None; }
    self.place += 1;
    Some(&mut *(*self.ring).slot(self.place - 1))
  }
}

/// Whether the elements are equal, one by one.
pub fn VecDeque[T].eq(&self, other: &VecDeque[T]) -> Bool
  ensures: result => self.len() == other.len()
{
  if self.length != other.length { return false; }
  for place in 0..self.length { if self[place] != other[place] { return false; } }
  true
}

/// Orders rings as a dictionary orders words.
pub fn VecDeque[T].compare(&self, other: &VecDeque[T]) -> Int
  ensures: result == 0 => self.len() == other.len()
{
  self.to_vec().compare(&other.to_vec())
}

/// A hash of the elements.
pub fn VecDeque[T].hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0
{
  self.to_vec().hash()
}

/// The same as `to_vec`.
pub fn VecDeque[T].items(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.to_vec()
}

/// The same as `push_back`.
pub fn VecDeque[T].enqueue(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  self.push_back(value);
}

/// The same as `pop_front`.
pub fn VecDeque[T].dequeue(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_none() == self.is_empty()@pre
{
  self.pop_front()
}

/// The same as `front_ref`.
pub fn VecDeque[T].peek_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.front_ref()
}

/// The same as `front`.
#[lends]
pub fn VecDeque[T].peek(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.front()
}

#[unsafe_direct] #[inline]
fn VecDeque[T].slot(&self, index: Int) -> *T {
  unsafe { self.slots + ((self.head + index) & (self.room - 1)) }
}

/// Gives a full or an empty ring at least twice its room. The call takes no address of the ring,
/// which can therefore stay in registers.
#[unsafe_direct] #[inline]
fn VecDeque[T].enlarge(&mut self, room: Int) {
  unsafe { self.slots = moved_slots(self.slots, self.room, self.head, room); }
  self.room = room;
}

/// The part that had wrapped round moves to after the rest.
#[unsafe_direct] #[cold]
fn moved_slots[T](slots: *T, old_room: Int, head: Int, room: Int) -> *T {
  unsafe {
    if sizeof[T]() == 0 { return slots; }
    let moved =
      heap.reallocate(slots as *UInt8, old_room * sizeof[T](), heap.array_size[T](room)) as *T;
    @byte_copy(moved + old_room, moved, head * sizeof[T]());
    moved
  }
}

#[unsafe_direct] #[inline]
fn VecDeque[T].drop(&mut self) {
  self.clear();
  let size = self.room * sizeof[T]();
  if size != 0 { unsafe { heap.deallocate(self.slots as *UInt8, size); } }
}

// Sequences that grow and shrink at their ends.
module xiom.collections.deque

use runtime.panics;
use xiom.iter.sources.OwnedItems;

/// A ring of elements. The number of slots is 0 or a power of two.
#[opaque]
pub type VecDeque[T] = { slots: Vec[Option[T]]; head: Int; length: Int; }

/// Another name for `VecDeque`, which does all that a linked list does, faster.
pub type LinkedList[T] = VecDeque[T];

/// A `VecDeque`, used through `enqueue`, `dequeue` and `peek`.
pub type Queue[T] = VecDeque[T];

/// The elements of a ring, from the front.
#[opaque]
pub type RingItems[T] = { ring: &VecDeque[T]; place: Int; }

/// The elements of a ring, from the front, to be changed.
#[opaque]
pub type RingItemsMut[T] = { ring: &mut VecDeque[T]; place: Int; }

/// Last in, first out.
pub type Stack[T] = { items: Vec[T]; }

/// An empty ring.
pub fn VecDeque[T].new() -> VecDeque[T] {
  VecDeque[T]{ slots: Vec[Option[T]].new(), head: 0, length: 0 }
}

/// An empty ring.
pub fn VecDeque[T].default() -> VecDeque[T] { VecDeque[T].new() }

/// An empty ring with room for `capacity` elements.
pub fn VecDeque[T].with_capacity(capacity: Int) -> VecDeque[T] {
  var ring = VecDeque[T].new();
  while ring.slots.len() < capacity { ring.grow(); }
  ring
}

/// The number of elements.
pub fn VecDeque[T].len(&self) -> Int { self.length }

/// Whether there are no elements.
pub fn VecDeque[T].is_empty(&self) -> Bool { self.length == 0 }

/// Adds `value` at the back.
pub fn VecDeque[T].push_back(&mut self, value: T) {
  if self.length == self.slots.len() { self.grow(); }
  let slot = self.slot_of(self.length);
  self.slots[slot] = Some(value);
  self.length += 1;
}

/// Adds `value` at the front.
pub fn VecDeque[T].push_front(&mut self, value: T) {
  if self.length == self.slots.len() { self.grow(); }
  self.head = self.slot_of(-1);
  self.slots[self.head] = Some(value);
  self.length += 1;
}

/// Removes the front element.
pub fn VecDeque[T].pop_front(&mut self) -> Option[T] {
  if self.length == 0 { return None; }
  let slot = self.head;
  self.head = self.slot_of(1);
  self.length -= 1;
  self.slots[slot].take()
}

/// Removes the back element.
pub fn VecDeque[T].pop_back(&mut self) -> Option[T] {
  if self.length == 0 { return None; }
  self.length -= 1;
  let slot = self.slot_of(self.length);
  self.slots[slot].take()
}

/// A copy of the element `index` places from the front.
pub fn VecDeque[T].get(&self, index: Int) -> Option[T] {
  if index < 0 || index >= self.length { None } else { self.slots[self.slot_of(index)].clone() }
}

/// Borrows the element `index` places from the front.
pub fn VecDeque[T].get_ref(&self, index: Int) -> Option[&T] {
  if index < 0 || index >= self.length { None } else { Some(&self[index]) }
}

/// Borrows the front element.
pub fn VecDeque[T].front_ref(&self) -> Option[&T] { self.get_ref(0) }

/// Borrows the back element.
pub fn VecDeque[T].back_ref(&self) -> Option[&T] { self.get_ref(self.length - 1) }

/// A copy of the front element.
pub fn VecDeque[T].front(&self) -> Option[T] { self.get(0) }

/// A copy of the back element.
pub fn VecDeque[T].back(&self) -> Option[T] { self.get(self.length - 1) }

/// The element that `ring[index]` reads. Panics if there is none.
pub fn VecDeque[T].index(&self, index: Int) -> &T { &self.slots[self.checked_slot(index)].value }

/// The element that `ring[index]` changes. Panics if there is none.
pub fn VecDeque[T].index_mut(&mut self, index: Int) -> &mut T {
  let slot = self.checked_slot(index);
  &mut self.slots[slot].value
}

/// Whether some element equals `value`.
pub fn VecDeque[T].contains(&self, value: &T) -> Bool {
  for place in 0..self.length { if self[place] == *value { return true; } }
  false
}

/// Removes every element.
pub fn VecDeque[T].clear(&mut self) { *self = VecDeque[T].new(); }

/// Copies of the elements, from the front.
pub fn VecDeque[T].to_vec(&self) -> Vec[T] {
  var values = Vec[T].with_capacity(self.length);
  for place in 0..self.length { values.push(self[place].clone()); }
  values
}

/// Copies of the elements, from the front.
pub fn VecDeque[T].iter(&self) -> OwnedItems[T] { self.to_vec().into_iter() }

/// What `for` visits.
pub fn VecDeque[T].elements(&self) -> RingItems[T] { RingItems[T]{ ring: self, place: 0 } }

/// Borrows the next element.
pub fn RingItems[T].next(&mut self) -> Option[&T] {
  if self.place >= self.ring.len() { return None; }
  self.place += 1;
  Some(&self.ring[self.place - 1])
}

/// What `for` visits in `&mut ring`.
pub fn VecDeque[T].elements_mut(&mut self) -> RingItemsMut[T] {
  RingItemsMut[T]{ ring: self, place: 0 }
}

/// Borrows the next element, to change it. No element is given twice, so the borrows may overlap.
#[unsafe_direct]
pub fn RingItemsMut[T].next(&mut self) -> Option[&mut T] {
  if self.place >= self.ring.len() { return None; }
  self.place += 1;
  unsafe { Some(&mut *(&mut self.ring[self.place - 1] as *T)) }
}

/// Whether the elements are equal, one by one.
pub fn VecDeque[T].eq(&self, other: &VecDeque[T]) -> Bool { self.to_vec() == other.to_vec() }

/// Orders rings as a dictionary orders words.
pub fn VecDeque[T].compare(&self, other: &VecDeque[T]) -> Int {
  self.to_vec().compare(&other.to_vec())
}

/// A hash of the elements.
pub fn VecDeque[T].hash(&self) -> UInt64 { self.to_vec().hash() }

/// The same as `push_back`.
pub fn VecDeque[T].enqueue(&mut self, value: T) { self.push_back(value); }

/// The same as `pop_front`.
pub fn VecDeque[T].dequeue(&mut self) -> Option[T] { self.pop_front() }

/// The same as `front_ref`.
pub fn VecDeque[T].peek_ref(&self) -> Option[&T] { self.front_ref() }

/// The same as `front`.
pub fn VecDeque[T].peek(&self) -> Option[T] { self.front() }

fn VecDeque[T].slot_of(&self, index: Int) -> Int { (self.head + index) & (self.slots.len() - 1) }

fn VecDeque[T].checked_slot(&self, index: Int) -> Int {
  if index < 0 || index >= self.length { panics.panic_index(index, self.length); }
  self.slot_of(index)
}

/// Doubles a full or an empty ring. The part that had wrapped round moves to after the rest.
#[cold]
fn VecDeque[T].grow(&mut self) {
  let old_size = self.slots.len();
  self.slots.reserve(old_size.max(4));
  for _ in 0..old_size.max(4) { self.slots.push(None); }
  for slot in 0..self.head { self.slots.swap(slot, old_size + slot); }
}

/// An empty stack.
pub fn Stack[T].new() -> Stack[T] { Stack[T]{ items: Vec[T].new() } }

/// Adds `value` on top.
pub fn Stack[T].push(&mut self, value: T) { self.items.push(value); }

/// Removes the top element.
pub fn Stack[T].pop(&mut self) -> Option[T] { self.items.pop() }

/// Borrows the top element.
pub fn Stack[T].peek_ref(&self) -> Option[&T] { self.items.last_ref() }

/// A copy of the top element.
pub fn Stack[T].peek(&self) -> Option[T] { self.items.last() }

/// The number of elements.
pub fn Stack[T].len(&self) -> Int { self.items.len() }

/// Whether there are no elements.
pub fn Stack[T].is_empty(&self) -> Bool { self.items.is_empty() }

/// Removes every element.
pub fn Stack[T].clear(&mut self) { self.items.clear(); }

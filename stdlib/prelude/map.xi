// A hash table that keeps the order of insertion.
//
// One block holds the entries, in order, and then twice as many 32-bit slots, probed linearly. A
// slot has an entry's index in the bits under `mask` and the rest of its hash above them, so a
// lookup rarely reads any entry but the right one. Removal leaves a hole among the entries, which
// the next rebuild closes, and moves later slots back.
module xiom.prelude.map

use runtime.hashing;
use runtime.heap;
use runtime.stack;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// A hash of 0 marks a hole. Any other has its top bit set, so a slot in use is never 0.
type Entry[K, V] = { pair: (K, V); code: UInt32; }

/// Values found by key, in the order of insertion.
#[opaque] #[owning] #[non_null]
pub type Map[K, V] = {
  storage: *Entry[K, V];
  slots: *UInt32;
  /// The number of slots less one, or 0 with no storage.
  mask: Int;
  /// Entries and holes.
  used: Int;
  length: Int;
}

/// The entries of a map, in order.
#[opaque] #[view]
pub type Entries[K, V] = { storage: *Entry[K, V]; remaining: Int; }

/// The entries of a map, in order, with values that can be changed.
#[opaque] #[view]
pub type EntriesMut[K, V] = { entries: Entries[K, V]; }

const TOP_BIT: UInt32 = 0x80000000;
const ROOM_LIMIT: Int = 1 << 30;

/// An empty map, which allocates nothing yet.
#[unsafe_direct]
pub fn Map[K, V].new() -> Map[K, V]
  ensures: result.is_empty()
{
  unsafe {
    Map[K, V]{ storage: heap.no_block() as *Entry[K, V], slots: null, mask: 0, used: 0, length: 0 }
  }
}

/// An empty map.
pub fn Map[K, V].default() -> Map[K, V]
  ensures: result.is_empty()
{
  Map[K, V].new()
}

/// An empty map with room for `capacity` entries.
pub fn Map[K, V].with_capacity(capacity: Int) -> Map[K, V]
  ensures: result.is_empty() && result.capacity() >= capacity
{
  var map = Map[K, V].new();
  map.reserve(capacity);
  map
}

/// Makes room for `additional` more entries.
pub fn Map[K, V].reserve(&mut self, additional: Int)
  ensures: self.capacity() - self.len() >= additional
{
  if additional > self.capacity() - self.used {
    self.rebuild(self.length.saturating_add(additional));
  }
}

/// How many entries fit before the map must grow.
pub fn Map[K, V].capacity(&self) -> Int
  ensures: result >= self.len()
{
  (self.mask + 1) >> 1
}

/// The number of entries.
pub fn Map[K, V].len(&self) -> Int
  ensures: result >= 0 && result <= self.used
{
  self.length
}

/// Whether there are no entries.
pub fn Map[K, V].is_empty(&self) -> Bool
  ensures: self.used == 0 => result
{
  self.length == 0
}

/// Whether `key` has a value.
pub fn Map[K, V].contains_key(&self, key: &K) -> Bool
  ensures: result => !self.is_empty()
{
  self.find(key) != null
}

/// The same as `contains_key`.
pub fn Map[K, V].contains(&self, key: &K) -> Bool
  ensures: result => !self.is_empty()
{
  self.find(key) != null
}

/// A copy of the value of `key`.
#[unsafe_direct] #[lends]
pub fn Map[K, V].get(&self, key: &K) -> Option[V]
  ensures: result.is_some() => !self.is_empty()
{
  let entry = self.find(key);
  if entry == null { None } else { unsafe { Some((*entry).pair.1) } }
}

/// A copy of the value of `key`, or else `fallback`.
pub fn Map[K, V].get_or(&self, key: &K, fallback: V) -> V
  ensures: Sample.under(self, key, Some(Sample.of(&fallback)))@pre is Some(expected)
    => Sample.of(&result) == expected
{
  self.get(key).unwrap_or(fallback)
}

/// Borrows the value of `key`.
#[unsafe_direct]
pub fn Map[K, V].get_ref(&self, key: &K) -> Option[&V]
  ensures: result.is_some() => !self.is_empty()
{
  let entry = self.find(key);
  if entry == null { None } else { unsafe { Some(&(*entry).pair.1) } }
}

/// Borrows the value of `key`, to change it.
#[unsafe_direct]
pub fn Map[K, V].get_mut(&mut self, key: &K) -> Option[&mut V]
  ensures: result.is_some() => self.len()@pre > 0
{
  let entry = self.find(key);
  if entry == null { None } else { unsafe { Some(&mut (*entry).pair.1) } }
}

/// The value that `map[key]` reads. Panics if there is none.
pub fn Map[K, V].index(&self, key: K) -> &V
  ensures: Sample.of(&key) is Sample.Hidden || self.contains_key(&key)
{
  self.get_ref(&key).expect("the map has no such key")
}

/// The value that `map[key]` changes. Panics if there is none; only `map[key] = value` adds a key.
pub fn Map[K, V].index_mut(&mut self, key: K) -> &mut V
  ensures: (Sample.of(&key) is Sample.Hidden || self.contains_key(&key))@pre
{
  self.get_mut(&key).expect("the map has no such key")
}

/// Sets the value of `key`. A key that is already there keeps its place in the order.
#[unsafe_direct]
pub fn Map[K, V].insert(&mut self, key: K, value: V)
  ensures: self.len() >= self.len()@pre.max(1) && self.len() <= self.len()@pre + 1
{
  let code = code_of(&key);
  let entry = self.search(&key, code);
  if entry == null {
    self.add(key, value, code);
  } else {
    unsafe {
      let old = @ptr_read(&mut (*entry).pair.1 as *V);
      @ptr_write(&mut (*entry).pair.1 as *V, value);
    }
  }
}

/// Borrows the value of `key`, which is first set to `value` if it has none.
#[unsafe_direct]
pub fn Map[K, V].get_or_insert(&mut self, key: K, value: V) -> &mut V
  ensures: Sample.under(&*self, &key, Some(Sample.of(&value)))@pre is Some(expected)
    => Sample.of(&*result) == expected
{
  let code = code_of(&key);
  var entry = self.search(&key, code);
  if entry == null { entry = self.add(key, value, code); }
  unsafe { &mut (*entry).pair.1 }
}

/// Takes out the value of `key`.
pub fn Map[K, V].remove(&mut self, key: &K) -> Option[V]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  Some(self.take_key(key)?.1)
}

#[unsafe_direct] #[inline]
fn Map[K, V].take_key(&mut self, key: &K) -> Option[(K, V)] {
  let entry = self.find(key);
  if entry == null { return None; }
  let pair =
    self.take_entry(unsafe { (entry as Int - self.storage as Int) / sizeof[Entry[K, V]]() });
  self.tidy();
  Some(pair)
}

/// Leaves a hole.
#[unsafe_direct] #[inline]
fn Map[K, V].take_entry(&mut self, index: Int) -> (K, V) {
  stack.probe();
  unsafe {
    let entry = self.storage + index;
    self.free_slot((*entry).code, index);
    (*entry).code = 0;
    self.length -= 1;
    @ptr_read(&mut (*entry).pair as *(K, V))
  }
}

#[inline]
fn Map[K, V].tidy(&mut self) {
  if self.used > 64 + 8 * self.length { self.rebuild(2 * self.length); }
}

/// Removes every entry, and keeps the storage.
#[unsafe_direct]
pub fn Map[K, V].clear(&mut self)
  ensures: self.is_empty()
{
  let used = self.used;
  if used == 0 { return; }
  unsafe {
    // Clearing a big table that holds little costs only what it holds.
    if used * 64 < self.mask {
      for index in 0..used {
        if self.storage[index].code != 0 { self.free_slot(self.storage[index].code, index); }
      }
    } else {
      @byte_set(self.slots, 0, (self.mask + 1) * 4);
    }
  }
  self.used = 0;
  self.length = 0;
  drop_entries(self.storage, used);
}

/// Copies of the keys, in order.
pub fn Map[K, V].keys(&self) -> Vec[K]
  ensures: result.len() == self.len()
{
  var keys = Vec[K].with_capacity(self.length);
  for (key, _) in self { keys.push(@copy(key)); }
  keys
}

/// Copies of the values, in order.
pub fn Map[K, V].values(&self) -> Vec[V]
  ensures: result.len() == self.len()
{
  var values = Vec[V].with_capacity(self.length);
  for (_, value) in self { values.push(@copy(value)); }
  values
}

/// The key at a position in the order. Takes constant time unless a removal has left a hole.
#[unsafe_direct]
pub fn Map[K, V].key_at(&self, position: Int) -> &K
  ensures: position >= 0 && position < self.len()
{
  unsafe { &(*self.entry_at(position)).pair.0 }
}

/// The value at a position, as for `key_at`.
#[unsafe_direct]
pub fn Map[K, V].value_at(&self, position: Int) -> &V
  ensures: position >= 0 && position < self.len()
{
  unsafe { &(*self.entry_at(position)).pair.1 }
}

/// The same, to change it.
#[unsafe_direct]
pub fn Map[K, V].value_at_mut(&mut self, position: Int) -> &mut V
  ensures: position >= 0 && position < self.len()@pre
{
  unsafe { &mut (*self.entry_at(position)).pair.1 }
}

#[unsafe_direct]
fn Map[K, V].entry_at(&self, position: Int) -> *Entry[K, V] {
  assert(position >= 0 && position < self.length, "the position is out of bounds");
  unsafe {
    var index = position;
    if self.used > self.length {
      var seen = 0;
      while seen <= index {
        if self.storage[seen].code == 0 { index += 1; }
        seen += 1;
      }
    }
    self.storage + index
  }
}

/// What `for` visits.
#[unsafe_direct]
pub fn Map[K, V].elements(&self) -> Entries[K, V]
  ensures: result.remaining >= self.len()
{
  Entries[K, V]{ storage: self.storage, remaining: self.used }
}

/// Borrows the next key and value.
#[unsafe_direct]
pub fn Entries[K, V].next(&mut self) -> Option[&(K, V)]
  ensures: result.is_none() => self.remaining == 0
{
  unsafe {
    while self.remaining > 0 {
      let entry = self.storage;
      self.storage = entry + 1;
      self.remaining -= 1;
      if (*entry).code != 0 { return Some(&(*entry).pair); }
    }
  }
  None
}

/// What `for` visits in `&mut map`.
#[unsafe_direct]
pub fn Map[K, V].elements_mut(&mut self) -> EntriesMut[K, V]
  ensures: result.entries.remaining >= self.len()@pre
{
  EntriesMut[K, V]{ entries: Entries[K, V]{ storage: self.storage, remaining: self.used } }
}

/// Borrows the next key, and its value to change it.
#[unsafe_direct]
pub fn EntriesMut[K, V].next(&mut self) -> Option[(&K, &mut V)]
  ensures: result.is_some() => self.entries.remaining@pre > 0
{
  unsafe {
    let pair = self.entries.next()? as *(K, V);
    Some((&(*pair).0, &mut (*pair).1))
  }
}

/// A copy of every entry.
#[unsafe_direct]
pub fn Map[K, V].clone(&self) -> Map[K, V]
  ensures: result.len() == self.len()
{
  var copy = Map[K, V].with_capacity(self.length);
  for index in 0..self.used {
    let entry = unsafe { &self.storage[index] };
    if entry.code != 0 { copy.add(@copy(entry.pair.0), @copy(entry.pair.1), entry.code); }
  }
  copy
}

/// A key's clone may have another hash.
fn Map[K, V].clone_each(&self) -> Map[K, V] {
  var copy = Map[K, V].with_capacity(self.length);
  for (key, value) in self { copy.insert(key.clone(), value.clone()); }
  copy
}

/// Whether the same keys have equal values, in any order.
pub fn Map[K, V].eq(&self, other: &Map[K, V]) -> Bool
  ensures: result => self.len() == other.len()
{
  if self.length != other.length { return false; }
  for (key, value) in self {
    if !(other.get_ref(&key) is Some(found) && *found == value) { return false; }
  }
  true
}

/// A hash of the entries, whatever their order.
pub fn Map[K, V].hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0
{
  var sum: UInt64 = 0;
  for (key, value) in self {
    sum += hashing.combine_hashes(key.hash() as UInt64, value.hash() as UInt64);
  }
  sum
}

#[unsafe_direct]
fn Map[K, V].drop(&mut self) {
  if self.mask == 0 { return; }
  drop_entries(self.storage, self.used);
  unsafe { heap.deallocate(self.storage as *UInt8, self.block_size()); }
}

#[unsafe_direct]
fn drop_entries[K, V](entries: *Entry[K, V], count: Int) {
  if @needs_drop(Entry[K, V]) {
    unsafe {
      for index in 0..count { if entries[index].code != 0 { @drop_in_place(entries + index); } }
    }
  }
}

#[unsafe_direct] #[inline]
fn code_of[K](key: &K) -> UInt32 {
  if @is_same(K, Str) {
    hashing.hash_bytes(key.bytes, key.length, hashing.SEED) as UInt32 | TOP_BIT
  } else {
    hashing.combine_hashes(hashing.SEED, key.hash() as UInt64) as UInt32 | TOP_BIT
  }
}

/// Each entry comes with two slots.
pub fn Map[K, V].block_size(&self) -> Int
  ensures: result >= self.len() * sizeof[Entry[K, V]]()
{
  self.capacity() * (sizeof[Entry[K, V]]() + 8)
}

#[unsafe_direct]
fn Map[K, V].find(&self, key: &K) -> *Entry[K, V] { unsafe { self.search(key, code_of(key)) } }

#[unsafe_direct] #[inline]
fn Map[K, V].search(&self, key: &K, code: UInt32) -> *Entry[K, V] {
  unsafe {
    if self.length == 0 { return null; }
    let mask = self.mask;
    var place = code as Int & mask;
    loop {
      let slot = self.slots[place];
      if (slot ^ code) as Int <= mask {
        let entry = self.storage + (slot as Int & mask);
        if (*entry).pair.0 == *key { return entry; }
      } elif slot == 0 {
        return null;
      }
      place = (place + 1) & mask;
    }
  }
}

#[unsafe_direct]
fn Map[K, V].add(&mut self, key: K, value: V, code: UInt32) -> *Entry[K, V] {
  if self.used == self.capacity() { self.rebuild(self.length + self.length / 2 + 1); }
  unsafe {
    let entry = self.storage + self.used;
    fill_slot(self.slots, self.mask, code, self.used);
    @ptr_write(entry, Entry[K, V]{ pair: (key, value), code: code });
    self.used += 1;
    self.length += 1;
    entry
  }
}

#[unsafe_direct] #[inline]
fn fill_slot(slots: *UInt32, mask: Int, code: UInt32, index: Int) {
  var place = code as Int & mask;
  unsafe {
    while slots[place] != 0 { place = (place + 1) & mask; }
    slots[place] = (code as Int & ~mask | index) as UInt32;
  }
}

/// Empties the slot of entry `index`, and moves back each later one that a search would then miss.
#[unsafe_direct]
fn Map[K, V].free_slot(&mut self, code: UInt32, index: Int) {
  let mask = self.mask;
  var hole = code as Int & mask;
  unsafe {
    while self.slots[hole] as Int & mask != index { hole = (hole + 1) & mask; }
    var place = (hole + 1) & mask;
    while self.slots[place] != 0 {
      let home = self.storage[self.slots[place] as Int & mask].code as Int;
      if (place - home) & mask >= (place - hole) & mask {
        self.slots[hole] = self.slots[place];
        hole = place;
      }
      place = (place + 1) & mask;
    }
    self.slots[hole] = 0;
  }
}

/// Closes the holes, in a block with room for at least `needed` entries.
#[unsafe_direct] #[cold]
fn Map[K, V].rebuild(&mut self, needed: Int) {
  if needed > ROOM_LIMIT { panic("a map cannot hold so many entries"); }
  stack.probe();
  let room = needed.max(4).next_power_of_two();
  unsafe {
    if self.used != self.length { self.close_holes(); }
    let size = room * (sizeof[Entry[K, V]]() + 8);
    self.storage = heap.reallocate(self.storage as *UInt8, self.block_size(), size) as *Entry[K, V];
    self.slots = (self.storage + room) as *UInt32;
    self.mask = 2 * room - 1;
    @byte_set(self.slots, 0, room * 8);
    for index in 0..self.used { fill_slot(self.slots, self.mask, self.storage[index].code, index); }
  }
}

#[unsafe_direct]
fn Map[K, V].close_holes(&mut self) {
  var kept = 0;
  unsafe {
    for index in 0..self.used {
      if self.storage[index].code != 0 {
        @ptr_write(self.storage + kept, @ptr_read(self.storage + index));
        kept += 1;
      }
    }
  }
  self.used = kept;
}

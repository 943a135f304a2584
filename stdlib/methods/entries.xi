// Changing a map's value whether or not it has one yet, and gathering values into containers.
module xiom.methods.entries

use xiom.collections.deque.VecDeque;
use xiom.collections.heap.BinaryHeap;
use xiom.collections.ordered.BTreeMap;
use xiom.collections.ordered_set.BTreeSet;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// A key, and the map in which it may have a value.
#[opaque]
pub type Entry[M, K, V] = { map: &mut M; key: K; }

/// What `Map.entry` gives.
pub type MapEntry[K, V] = Entry[Map[K, V], K, V];

/// The place of `key`, whether or not it has a value.
pub fn Map[K, V].entry(&mut self, key: K) -> MapEntry[K, V]
  ensures: result.map.len() == self.len()@pre
{
  MapEntry[K, V]{ map: self, key }
}

/// The place of `key`, whether or not it has a value.
pub fn BTreeMap[K, V].entry(&mut self, key: K) -> Entry[BTreeMap[K, V], K, V]
  ensures: result.map.len() == self.len()@pre
{
  Entry[BTreeMap[K, V], K, V]{ map: self, key }
}

/// Borrows the value, which is first set to `value` if there is none.
#[consumes]
pub fn Entry[M, K, V].or_insert(self, value: V) -> &mut V
  ensures: Sample.under(&*self.map, &self.key, Some(Sample.of(&value)))@pre is Some(expected)
    => Sample.of(&*result) == expected
{
  self.map.get_or_insert(self.key, value)
}

/// Like `or_insert`, with a value that `make` gives only if it is needed.
#[consumes]
pub fn Entry[M, K, V].or_insert_with(self, make: impl fn() -> V) -> &mut V
  ensures: Sample.under(&*self.map, &self.key, None)@pre is Some(expected)
    => Sample.of(&*result) == expected
{
  if !self.map.contains_key(&self.key) { return self.or_insert(make()); }
  self.map.get_mut(&self.key).unwrap()
}

/// Like `or_insert`, with the type's `default()`.
#[consumes]
pub fn Entry[M, K, V].or_default(self) -> &mut V
  ensures: Sample.under(&*self.map, &self.key, None)@pre is Some(expected)
    => Sample.of(&*result) == expected
{
  self.or_insert(V.default())
}

/// Lets `change` alter the value, if there is one.
#[consumes]
pub fn Entry[M, K, V].and_modify(self, change: impl fn(&mut V)) -> Entry[M, K, V]
  ensures: result.map.len() == self.map.len()@pre
{
  if let Some(value) = self.map.get_mut(&self.key) { change(value); }
  self
}

/// What `collect` gives where a map is wanted. A later pair replaces the value of an earlier one.
pub fn Map[K, V].collected(pairs: Vec[(K, V)]) -> Map[K, V]
  ensures: result.len() <= pairs.len()@pre
{
  var map = Map[K, V].new();
  for (key, value) in pairs.into_iter() { map.insert(key, value); }
  map
}

/// What `collect` gives where an ordered map is wanted.
pub fn BTreeMap[K, V].collected(pairs: Vec[(K, V)]) -> BTreeMap[K, V]
  ensures: result.len() <= pairs.len()@pre
{
  var map = BTreeMap[K, V].new();
  for (key, value) in pairs.into_iter() { map.insert(key, value); }
  map
}

/// What `collect` gives where a set is wanted.
pub fn Set[T].collected(values: Vec[T]) -> Set[T]
  ensures: result.len() <= values.len()@pre
{
  var set = Set[T].new();
  for value in values.into_iter() { set.insert(value); }
  set
}

/// What `collect` gives where an ordered set is wanted.
pub fn BTreeSet[T].collected(values: Vec[T]) -> BTreeSet[T]
  ensures: result.len() <= values.len()@pre
{
  var set = BTreeSet[T].new();
  for value in values.into_iter() { set.insert(value); }
  set
}

/// What `collect` gives where a ring is wanted.
pub fn VecDeque[T].collected(values: Vec[T]) -> VecDeque[T]
  ensures: result.len() == values.len()@pre
{
  var ring = VecDeque[T].with_capacity(values.len());
  for value in values.into_iter() { ring.push_back(value); }
  ring
}

/// What `collect` gives where a heap is wanted.
pub fn BinaryHeap[T].collected(values: Vec[T]) -> BinaryHeap[T]
  ensures: result.len() == values.len()@pre
{
  var heap = BinaryHeap[T].new();
  for value in values.into_iter() { heap.push(value); }
  heap
}

/// What `collect` gives where a string is wanted: the text of each part in turn.
pub fn Str.collected[T](parts: Vec[T]) -> Str
  ensures: @is_same(T, Char) => result.char_count() == parts.len()@pre
{
  var text = "";
  for part in parts { if @is_same(T, Char) { text.push(part); } else { text += part.to_str(); } }
  text
}

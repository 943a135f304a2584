// More methods of `Map` and `Set`.
module xiom.methods.maps

use xiom.iter.sources.OwnedItems;
use xiom.prelude.map.EntriesMut;
use xiom.prelude.places;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// The values of a map's entries, to be changed.
#[opaque]
pub type ValuesMut[I, V] = { entries: I; }

/// Keeps only the entries that pass `test`.
#[unsafe_direct]
pub fn Map[K, V].retain(&mut self, test: impl fn(&K, &V) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  for index in 0..self.used {
    let entry = unsafe { &self.storage[index] };
    if entry.code != 0 && !test(&entry.pair.0, &entry.pair.1) { self.take_entry(index); }
  }
  self.tidy();
}

/// Takes out the entry of `key`.
pub fn Map[K, V].remove_entry(&mut self, key: &K) -> Option[(K, V)]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  self.take_key(key)
}

/// Takes out every entry, in order.
#[unsafe_direct]
pub fn Map[K, V].drain(&mut self) -> Vec[(K, V)]
  ensures: self.is_empty() && result.len() == self.len()@pre
{
  var pairs = Vec[(K, V)].with_capacity(self.length);
  var old = places.replace(self, Map[K, V].new());
  for index in 0..places.replace(&mut old.used, 0) {
    unsafe {
      let entry = old.storage + index;
      if (*entry).code != 0 { pairs.push(@ptr_read(&mut (*entry).pair as *(K, V))); }
    }
  }
  pairs
}

/// The entries themselves, in order.
#[consumes]
pub fn Map[K, V].into_iter(self) -> OwnedItems[(K, V)]
  ensures: result.len() == self.len()@pre
{
  self.drain().into_iter()
}

/// The keys themselves, in order.
#[consumes]
pub fn Map[K, V].into_keys(self) -> OwnedItems[K]
  ensures: result.len() == self.len()@pre
{
  self.into_iter().map(|(key, _)| key).collect().into_iter()
}

/// The values themselves, in order.
#[consumes]
pub fn Map[K, V].into_values(self) -> OwnedItems[V]
  ensures: result.len() == self.len()@pre
{
  self.into_iter().map(|(_, value)| value).collect().into_iter()
}

/// Borrows each key, and its value to change it.
pub fn Map[K, V].iter_mut(&mut self) -> EntriesMut[K, V]
  ensures: result.entries.remaining >= self.len()@pre
{
  self.elements_mut()
}

/// Borrows each value in turn, to change it.
pub fn Map[K, V].values_mut(&mut self) -> ValuesMut[EntriesMut[K, V], V]
  ensures: result.entries.entries.remaining >= self.len()@pre
{
  ValuesMut[EntriesMut[K, V], V]{ entries: self.elements_mut() }
}

#[cfg(heap_check)]
fn EntriesMut[K, V].upcoming(&self) -> Option[Sample] {
  var rest = self.entries;
  Some(Sample.of[V](&rest.next()?.1))
}

/// Borrows the next value.
#[inline]
pub fn ValuesMut[I, V].next(&mut self) -> Option[&mut V]
  ensures: self.entries.upcoming()@pre
    == (if result is Some(value) { Some(Sample.of[V](&*value)) } else { None })
{
  Some(self.entries.next()?.1)
}

/// Inserts a copy of each entry of `other`.
pub fn Map[K, V].extend(&mut self, other: &Map[K, V])
  ensures: self.len() >= self.len()@pre.max(other.len())
{
  for (key, value) in other { self.insert(@copy(key), @copy(value)); }
}

/// Such as `{a: 1, b: 2}`.
pub fn Map[K, V].to_str(&self) -> Str
  ensures: result.starts_with("{") && result.ends_with("}")
{
  var parts = Vec[Str].new();
  for (key, value) in self { parts.push(key.to_str() + ": " + value.to_str()); }
  "{" + parts.join(", ") + "}"
}

/// Adds a copy of each of `values`.
pub fn Set[T].extend(&mut self, values: Slice[T])
  ensures: self.len() >= self.len()@pre && self.len() <= self.len()@pre + values.len()
{
  for value in values { self.insert(@copy(value)); }
}

/// The members of either set, with this one's first.
pub fn Set[T].union(&self, other: &Set[T]) -> Set[T]
  ensures: result.len() >= self.len().max(other.len())
{
  var members = self.clone();
  for member in other { members.insert(@copy(member)); }
  members
}

/// The members that `other` has too.
pub fn Set[T].intersection(&self, other: &Set[T]) -> Set[T]
  ensures: result.len() <= self.len().min(other.len())
{
  self.selection(|member| other.contains(member))
}

/// The members that `other` lacks.
pub fn Set[T].difference(&self, other: &Set[T]) -> Set[T]
  ensures: result.len() <= self.len()
{
  self.selection(|member| !other.contains(member))
}

/// The members of one set and not the other.
pub fn Set[T].symmetric_difference(&self, other: &Set[T]) -> Set[T]
  ensures: result.len() <= self.len() + other.len()
  ensures: result.len() >= self.len().abs_diff(other.len())
{
  self.difference(other).union(&other.difference(self))
}

/// Whether `other` has every member.
pub fn Set[T].is_subset(&self, other: &Set[T]) -> Bool
  ensures: result => self.len() <= other.len()
{
  for member in self { if !other.contains(&member) { return false; } }
  true
}

/// Whether this has every member of `other`.
pub fn Set[T].is_superset(&self, other: &Set[T]) -> Bool
  ensures: result => self.len() >= other.len()
{
  other.is_subset(self)
}

/// Whether no member is in both.
pub fn Set[T].is_disjoint(&self, other: &Set[T]) -> Bool
  ensures: self.is_empty() || other.is_empty() => result
{
  !self.elements().any(|member| other.contains(*member))
}

/// Keeps only the members that pass `test`.
pub fn Set[T].retain(&mut self, test: impl fn(&T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  self.members.retain(|member, _| test(member));
}

/// An empty set with room for `capacity` members.
pub fn Set[T].with_capacity(capacity: Int) -> Set[T]
  ensures: result.is_empty()
{
  Set[T]{ members: Map[T, ()].with_capacity(capacity) }
}

/// Takes out the member that equals `value`.
pub fn Set[T].take(&mut self, value: &T) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  Some(self.members.remove_entry(value)?.0)
}

/// Takes out every member, in order.
pub fn Set[T].drain(&mut self) -> Vec[T]
  ensures: self.is_empty() && result.len() == self.len()@pre
{
  self.members.drain().into_iter().map(|(member, _)| member).collect()
}

/// The members themselves, in order.
#[consumes]
pub fn Set[T].into_iter(self) -> OwnedItems[T]
  ensures: result.len() == self.len()@pre
{
  self.members.into_keys()
}

/// Such as `{1, 2}`.
pub fn Set[T].to_str(&self) -> Str
  ensures: result.starts_with("{") && result.ends_with("}")
{
  "{" + self.to_vec().join(", ") + "}"
}

fn Set[T].selection(&self, test: impl fn(&T) -> Bool) -> Set[T] {
  var chosen = Set[T].new();
  for member in self { if test(&member) { chosen.insert(@copy(member)); } }
  chosen
}

// A map that keeps its keys in order.
//
// A B-tree of two levels: one sorted list of heads, each followed in order by a leaf, which splits
// when full. A lookup is two binary searches, and an insertion moves at most one leaf.
module xiom.collections.ordered

use xiom.iter.sources.OwnedItems;
use xiom.mem;
use xiom.methods.maps.ValuesMut;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Each head has a leaf. The offset `HEAD` in that leaf stands for the head.
#[opaque]
pub type BTreeMap[K, V] = { heads: Vec[(K, V)]; leaves: Vec[Vec[(K, V)]]; length: Int; }

/// The entries of a map from one spot up to another, in order.
#[opaque]
pub type OrderedEntries[K, V] = { map: &BTreeMap[K, V]; at: (Int, Int); end: (Int, Int); }

/// Copies of entries, in order.
#[opaque]
pub type OrderedItems[K, V] = { entries: OrderedEntries[K, V]; }

/// The entries of a map, in order, with values that can be changed.
#[opaque] #[view]
pub type OrderedEntriesMut[K, V] = { map: *BTreeMap[K, V]; at: (Int, Int); }

/// Where a key is, or would go.
type Spot = { leaf: Int; offset: Int; found: Bool; }

const LEAST_HALF: Int = 64;
const HEAD: Int = -1;

/// An empty map.
pub fn BTreeMap[K, V].new() -> BTreeMap[K, V]
  ensures: result.is_empty()
{
  BTreeMap[K, V]{ heads: Vec[(K, V)].new(), leaves: Vec[Vec[(K, V)]].new(), length: 0 }
}

/// An empty map.
pub fn BTreeMap[K, V].default() -> BTreeMap[K, V]
  ensures: result.is_empty()
{
  BTreeMap[K, V].new()
}

/// The number of entries.
pub fn BTreeMap[K, V].len(&self) -> Int
  ensures: result >= self.heads.len()
{
  self.length
}

/// Whether there are no entries.
pub fn BTreeMap[K, V].is_empty(&self) -> Bool
  ensures: result == self.heads.is_empty()
{
  self.length == 0
}

/// Removes every entry.
pub fn BTreeMap[K, V].clear(&mut self)
  ensures: self.is_empty()
{
  *self = BTreeMap[K, V].new();
}

/// Whether `key` has a value.
pub fn BTreeMap[K, V].contains_key(&self, key: &K) -> Bool
  ensures: result => !self.is_empty()
{
  self.locate(key).found
}

/// A copy of the value of `key`.
#[lends]
pub fn BTreeMap[K, V].get(&self, key: &K) -> Option[V]
  ensures: Sample.of(key) is Sample.Hidden || result.is_some() == self.contains_key(key)
{
  Some(*self.get_ref(key)?)
}

/// Borrows the value of `key`.
pub fn BTreeMap[K, V].get_ref(&self, key: &K) -> Option[&V]
  ensures: result.is_some() => !self.is_empty()
{
  let spot = self.locate(key);
  if spot.found { Some(&self.entry_at(spot.leaf, spot.offset).1) } else { None }
}

/// Borrows the value of `key`, to change it.
pub fn BTreeMap[K, V].get_mut(&mut self, key: &K) -> Option[&mut V]
  ensures: result.is_some() => self.len()@pre > 0
{
  let spot = self.locate(key);
  if spot.found { Some(self.value_at(spot)) } else { None }
}

/// Sets the value of `key`, and gives back the one that it had.
pub fn BTreeMap[K, V].insert(&mut self, key: K, value: V) -> Option[V]
  ensures: self.len() == self.len()@pre + result.is_none() as Int
{
  let spot = self.locate(&key);
  if spot.found { return Some(mem.replace(self.value_at(spot), value)); }
  self.add(spot, key, value);
  None
}

/// A copy of the value of `key`, or else `fallback`.
pub fn BTreeMap[K, V].get_or(&self, key: &K, fallback: V) -> V
  ensures: Sample.under(self, key, Some(Sample.of(&fallback)))@pre is Some(expected)
    => Sample.of(&result) == expected
{
  self.get(key).unwrap_or(fallback)
}

/// Borrows the value of `key`, which is first set to `value` if it has none.
pub fn BTreeMap[K, V].get_or_insert(&mut self, key: K, value: V) -> &mut V
  ensures: Sample.under(&*self, &key, Some(Sample.of(&value)))@pre is Some(expected)
    => Sample.of(&*result) == expected
{
  var spot = self.locate(&key);
  if !spot.found { spot = self.add(spot, key, value); }
  self.value_at(spot)
}

/// The value that `map[key]` reads. Panics if there is none.
pub fn BTreeMap[K, V].index(&self, key: K) -> &V
  ensures: Sample.of(&key) is Sample.Hidden || self.contains_key(&key)
{
  self.get_ref(&key).expect("the map has no such key")
}

/// The value that `map[key]` changes. Panics if there is none; only `map[key] = value` adds a key.
pub fn BTreeMap[K, V].index_mut(&mut self, key: K) -> &mut V
  ensures: (Sample.of(&key) is Sample.Hidden || self.contains_key(&key))@pre
{
  self.get_mut(&key).expect("the map has no such key")
}

/// Gives the spot at which the entry ends up.
fn BTreeMap[K, V].add(&mut self, spot: Spot, key: K, value: V) -> Spot {
  self.length += 1;
  if self.heads.is_empty() {
    self.heads.push((key, value));
    self.leaves.push(Vec[(K, V)].new());
    return spot;
  }
  var pair = (key, value);
  if spot.offset == HEAD { pair = mem.replace(&mut self.heads[spot.leaf], pair); }
  self.leaves[spot.leaf].insert(spot.offset.max(0), pair);
  // In a huge map, longer leaves keep the cost of making room for a head in bounds.
  let half = self.leaves[spot.leaf].len() / 2;
  if half < LEAST_HALF.max(self.heads.len() / 128) { return spot; }
  let upper = self.leaves[spot.leaf].split_off(half + 1);
  self.heads.insert(spot.leaf + 1, self.leaves[spot.leaf].pop().unwrap());
  self.leaves.insert(spot.leaf + 1, upper);
  if spot.offset < half { return spot; }
  Spot{ leaf: spot.leaf + 1, offset: spot.offset - half - 1, found: true }
}

/// Takes out the value of `key`.
pub fn BTreeMap[K, V].remove(&mut self, key: &K) -> Option[V]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  let spot = self.locate(key);
  if spot.found { Some(self.take_entry(spot.leaf, spot.offset)?.1) } else { None }
}

/// A copy of the entry with the least key.
#[lends]
pub fn BTreeMap[K, V].first_entry(&self) -> Option[(K, V)]
  ensures: result.is_none() == self.is_empty()
{
  self.heads.first()
}

/// A copy of the entry with the greatest key.
pub fn BTreeMap[K, V].last_entry(&self) -> Option[(K, V)]
  ensures: result.is_none() == self.is_empty()
{
  self.leaves.get_ref(self.leaves.len() - 1)?.last().or_else(|| self.heads.last())
}

/// Takes out the entry with the least key.
pub fn BTreeMap[K, V].pop_first(&mut self) -> Option[(K, V)]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  self.take_entry(0, HEAD)
}

/// Takes out the entry with the greatest key.
pub fn BTreeMap[K, V].pop_last(&mut self) -> Option[(K, V)]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  let leaf = self.leaves.len() - 1;
  self.take_entry(leaf, self.leaves.get_ref(leaf)?.len() - 1)
}

/// Copies of the entries, in the order of their keys.
pub fn BTreeMap[K, V].entries(&self) -> Vec[(K, V)]
  ensures: result.len() == self.len()
{
  var pairs = Vec[(K, V)].with_capacity(self.length);
  for pair in self.elements() { pairs.push(@copy(pair)); }
  pairs
}

/// Copies of the keys, in order.
pub fn BTreeMap[K, V].keys(&self) -> Vec[K]
  ensures: result.len() == self.len()
{
  var all = Vec[K].with_capacity(self.length);
  for (key, _) in self.elements() { all.push(@copy(key)); }
  all
}

/// Copies of the values, in the order of their keys.
pub fn BTreeMap[K, V].values(&self) -> Vec[V]
  ensures: result.len() == self.len()
{
  var all = Vec[V].with_capacity(self.length);
  for (_, value) in self.elements() { all.push(@copy(value)); }
  all
}

/// Copies of the entries, in the order of their keys.
pub fn BTreeMap[K, V].iter(&self) -> OrderedItems[K, V]
  ensures: (result.entries.at == result.entries.end) == self.is_empty()
{
  OrderedItems[K, V]{ entries: self.elements() }
}

/// Copies of the entries whose keys are from `start` up to, but not including, `end`.
pub fn BTreeMap[K, V].range(&self, start: &K, end: &K) -> OrderedItems[K, V]
  ensures: *end < *start => result.entries.end <= result.entries.at
{
  let (first, last) = (self.locate(start), self.locate(end));
  let entries = OrderedEntries[K, V]{
    map: self,
    at: (first.leaf, first.offset),
    end: (last.leaf, last.offset),
  };
  OrderedItems[K, V]{ entries }
}

/// What `for` visits.
pub fn BTreeMap[K, V].elements(&self) -> OrderedEntries[K, V]
  ensures: (result.at == result.end) == self.is_empty()
{
  OrderedEntries[K, V]{ map: self, at: (0, HEAD), end: (self.leaves.len(), HEAD) }
}

/// Borrows the next key and value.
pub fn OrderedEntries[K, V].next(&mut self) -> Option[&(K, V)]
  ensures: result.is_none() => self.at >= self.end
{
  while self.at < self.end {
    let (leaf, offset) = self.at;
    if offset < self.map.leaves[leaf].len() {
      self.at.1 += 1;
      return Some(self.map.entry_at(leaf, offset));
    }
    self.at = (leaf + 1, HEAD);
  }
  None
}

/// A copy of the next key and value.
#[lends]
pub fn OrderedItems[K, V].next(&mut self) -> Option[(K, V)]
  ensures: result.is_some() => self.entries.at > self.entries.at@pre
{
  Some(*self.entries.next()?)
}

/// What `for` visits in `&mut map`.
#[unsafe_direct]
pub fn BTreeMap[K, V].elements_mut(&mut self) -> OrderedEntriesMut[K, V]
  ensures: result.at.0 == 0
{
  unsafe { OrderedEntriesMut[K, V]{ map: self as *BTreeMap[K, V], at: (0, HEAD) } }
}

/// Borrows the next key, and its value to change it.
#[unsafe_direct]
pub fn OrderedEntriesMut[K, V].next(&mut self) -> Option[(&K, &mut V)]
  ensures: result.is_some() => self.at > self.at@pre
{
  unsafe {
    var rest = OrderedEntries[K, V]{ at: self.at, ..(*self.map).elements() };
    let pair = rest.next()? as *(K, V);
    self.at = rest.at;
    Some((&(*pair).0, &mut (*pair).1))
  }
}

#[cfg(heap_check)] #[unsafe_direct]
fn OrderedEntriesMut[K, V].upcoming(&self) -> Option[Sample] {
  var rest = unsafe { OrderedEntries[K, V]{ at: self.at, ..(*self.map).elements() } };
  Some(Sample.of[V](&rest.next()?.1))
}

/// Borrows each key, and its value to change it.
pub fn BTreeMap[K, V].iter_mut(&mut self) -> OrderedEntriesMut[K, V]
  ensures: result.at.0 == 0
{
  self.elements_mut()
}

/// Borrows each value in turn, to change it.
pub fn BTreeMap[K, V].values_mut(&mut self) -> ValuesMut[OrderedEntriesMut[K, V], V]
  ensures: result.entries.at.0 == 0
{
  ValuesMut[OrderedEntriesMut[K, V], V]{ entries: self.elements_mut() }
}

/// The entries themselves, in the order of their keys.
#[consumes]
pub fn BTreeMap[K, V].into_iter(self) -> OwnedItems[(K, V)]
  ensures: result.len() == self.len()@pre
{
  var reversed = Vec[(K, V)].with_capacity(self.length);
  while let Some(pair) = self.pop_last() { reversed.push(pair); }
  OwnedItems[(K, V)]{ reversed }
}

/// Keeps only the entries that pass `test`.
pub fn BTreeMap[K, V].retain(&mut self, test: impl fn(&K, &V) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  var verdicts = Vec[Bool].with_capacity(self.length);
  for (key, value) in self { verdicts.push(test(&key, &value)); }
  for (number, (key, value)) in mem.take(self).into_iter().enumerate() {
    if verdicts[number] { self.insert(key, value); }
  }
}

/// Inserts a copy of each entry of `other`.
pub fn BTreeMap[K, V].extend(&mut self, other: &BTreeMap[K, V])
  ensures: self.len() >= self.len()@pre.max(other.len())
{
  for (key, value) in other { self.insert(@copy(key), @copy(value)); }
}

/// The same as `first_entry`.
#[lends]
pub fn BTreeMap[K, V].first_key_value(&self) -> Option[(K, V)]
  ensures: result.is_none() == self.is_empty()
{
  self.first_entry()
}

/// The same as `last_entry`.
pub fn BTreeMap[K, V].last_key_value(&self) -> Option[(K, V)]
  ensures: result.is_none() == self.is_empty()
{
  self.last_entry()
}

/// Such as `{a: 1, b: 2}`.
pub fn BTreeMap[K, V].to_str(&self) -> Str
  ensures: result.starts_with("{") && result.ends_with("}")
{
  "{" + self.iter().map(|(key, value)| key.to_str() + ": " + value.to_str()).join(", ") + "}"
}

/// Whether the entries are equal.
pub fn BTreeMap[K, V].eq(&self, other: &BTreeMap[K, V]) -> Bool
  ensures: result => self.len() == other.len()
{
  self.entries() == other.entries()
}

/// Orders maps by their entries.
pub fn BTreeMap[K, V].compare(&self, other: &BTreeMap[K, V]) -> Int
  ensures: result == 0 => self.len() == other.len()
{
  self.entries().compare(&other.entries())
}

/// A hash of the entries.
pub fn BTreeMap[K, V].hash(&self) -> UInt64
  ensures: self.is_empty() => result == 0
{
  self.entries().hash()
}

fn BTreeMap[K, V].locate(&self, key: &K) -> Spot {
  let leaf = self.heads.partition_point(|head| !(*key < head.0)) - 1;
  if leaf < 0 { return Spot{ leaf: 0, offset: HEAD, found: false }; }
  if !(self.heads[leaf].0 < *key) { return Spot{ leaf, offset: HEAD, found: true }; }
  let pairs = &self.leaves[leaf];
  let offset = pairs.partition_point(|pair| pair.0 < *key);
  Spot{ leaf, offset, found: offset < pairs.len() && !(*key < pairs[offset].0) }
}

fn BTreeMap[K, V].entry_at(&self, leaf: Int, offset: Int) -> &(K, V) {
  if offset == HEAD { &self.heads[leaf] } else { &self.leaves[leaf][offset] }
}

fn BTreeMap[K, V].value_at(&mut self, spot: Spot) -> &mut V {
  if spot.offset == HEAD { return &mut self.heads[spot.leaf].1; }
  &mut self.leaves[spot.leaf][spot.offset].1
}

fn BTreeMap[K, V].take_entry(&mut self, leaf: Int, offset: Int) -> Option[(K, V)] {
  if self.length == 0 { return None; }
  self.length -= 1;
  if offset != HEAD { return self.leaves[leaf].remove(offset); }
  if self.leaves[leaf].remove(0) is Some(next) {
    return Some(mem.replace(&mut self.heads[leaf], next));
  }
  self.leaves.remove(leaf);
  self.heads.remove(leaf)
}

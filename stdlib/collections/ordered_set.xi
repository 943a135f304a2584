// A set that keeps its members in order.
module xiom.collections.ordered_set

use xiom.collections.ordered.BTreeMap;
use xiom.collections.ordered.OrderedEntries;
use xiom.iter.sources.OwnedItems;

/// Distinct values, least first.
#[opaque]
pub type BTreeSet[T] = { members: BTreeMap[T, ()]; }

/// Copies of members, in order.
#[opaque]
pub type OrderedMembers[T] = { entries: OrderedEntries[T, ()]; }

/// An empty set.
pub fn BTreeSet[T].new() -> BTreeSet[T]
  ensures: result.is_empty()
{
  BTreeSet[T]{ members: BTreeMap[T, ()].new() }
}

/// An empty set.
pub fn BTreeSet[T].default() -> BTreeSet[T]
  ensures: result.is_empty()
{
  BTreeSet[T].new()
}

/// The number of members.
pub fn BTreeSet[T].len(&self) -> Int
  ensures: result >= 0
{
  self.members.len()
}

/// Whether there are no members.
pub fn BTreeSet[T].is_empty(&self) -> Bool
  ensures: result == (self.len() == 0)
{
  self.members.is_empty()
}

/// Removes every member.
pub fn BTreeSet[T].clear(&mut self)
  ensures: self.is_empty()
{
  self.members.clear();
}

/// Whether `value` is a member.
pub fn BTreeSet[T].contains(&self, value: &T) -> Bool
  ensures: result => !self.is_empty()
{
  self.members.contains_key(value)
}

/// Adds `value`. True if it is new.
pub fn BTreeSet[T].insert(&mut self, value: T) -> Bool
  ensures: self.len() == self.len()@pre + result as Int
{
  self.members.insert(value, ()).is_none()
}

/// Takes `value` out. True if it was there.
pub fn BTreeSet[T].remove(&mut self, value: &T) -> Bool
  ensures: self.len() == self.len()@pre - result as Int
{
  self.members.remove(value).is_some()
}

/// A copy of the least member.
pub fn BTreeSet[T].first(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  Some(self.members.first_entry()?.0)
}

/// A copy of the greatest member.
pub fn BTreeSet[T].last(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  Some(self.members.last_entry()?.0)
}

/// Takes out the least member.
pub fn BTreeSet[T].pop_first(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_none() == self.is_empty()@pre
{
  Some(self.members.pop_first()?.0)
}

/// Takes out the greatest member.
pub fn BTreeSet[T].pop_last(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_none() == self.is_empty()@pre
{
  Some(self.members.pop_last()?.0)
}

/// Copies of the members, in order.
pub fn BTreeSet[T].to_vec(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.members.keys()
}

/// Copies of the members, in order.
pub fn BTreeSet[T].iter(&self) -> OrderedMembers[T]
  ensures: (result.entries.at == result.entries.end) == self.is_empty()
{
  OrderedMembers[T]{ entries: self.members.elements() }
}

/// A copy of the next member.
#[lends]
pub fn OrderedMembers[T].next(&mut self) -> Option[T]
  ensures: result.is_some() => self.entries.at > self.entries.at@pre
{
  Some(self.entries.next()?.0)
}

/// Copies of the members from `start` up to, but not including, `end`.
pub fn BTreeSet[T].range(&self, start: &T, end: &T) -> OrderedMembers[T]
  ensures: self.is_empty() => result.entries.at >= result.entries.end
{
  OrderedMembers[T]{ entries: self.members.range(start, end).entries }
}

/// What `for` visits.
pub fn BTreeSet[T].elements(&self) -> OrderedMembers[T]
  ensures: (result.entries.at == result.entries.end) == self.is_empty()
{
  self.iter()
}

/// The same as `to_vec`.
pub fn BTreeSet[T].items(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.to_vec()
}

/// Such as `{1, 2}`.
pub fn BTreeSet[T].to_str(&self) -> Str
  ensures: result.starts_with("{") && result.ends_with("}")
{
  "{" + self.iter().join(", ") + "}"
}

/// The members themselves, in order.
#[consumes]
pub fn BTreeSet[T].into_iter(self) -> OwnedItems[T]
  ensures: result.len() == self.len()@pre
{
  self.members.into_iter().map(|(member, _)| member).collect().into_iter()
}

/// Adds a copy of each of `values`.
pub fn BTreeSet[T].extend(&mut self, values: Slice[T])
  ensures: self.len() >= self.len()@pre && self.len() <= self.len()@pre + values.len()
{
  for value in values { self.insert(@copy(value)); }
}

/// Keeps only the members that pass `test`.
pub fn BTreeSet[T].retain(&mut self, test: impl fn(&T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  self.members.retain(|member, _| test(member));
}

/// The members of either set.
pub fn BTreeSet[T].union(&self, other: &BTreeSet[T]) -> BTreeSet[T]
  ensures: result.len() >= self.len().max(other.len())
{
  self.iter().chain(other.iter()).collect()
}

/// The members that `other` has too.
pub fn BTreeSet[T].intersection(&self, other: &BTreeSet[T]) -> BTreeSet[T]
  ensures: result.len() <= self.len().min(other.len())
{
  self.iter().filter(|member| other.contains(member)).collect()
}

/// The members that `other` lacks.
pub fn BTreeSet[T].difference(&self, other: &BTreeSet[T]) -> BTreeSet[T]
  ensures: result.len() <= self.len()
{
  self.iter().filter(|member| !other.contains(member)).collect()
}

/// Whether `other` has every member.
pub fn BTreeSet[T].is_subset(&self, other: &BTreeSet[T]) -> Bool
  ensures: result => self.len() <= other.len()
{
  self.iter().all(|member| other.contains(member))
}

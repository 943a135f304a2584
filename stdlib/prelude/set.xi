// A hashed set that keeps the order of insertion.
module xiom.prelude.set

use xiom.prelude.map.Entries;

/// Distinct values, in the order of insertion.
#[opaque]
pub type Set[T] = { members: Map[T, ()]; }

/// The members of a set, in order.
#[opaque] #[view]
pub type Members[T] = { entries: Entries[T, ()]; }

/// An empty set.
pub fn Set[T].new() -> Set[T]
  ensures: result.is_empty()
{
  Set[T]{ members: Map[T, ()].new() }
}

/// An empty set.
pub fn Set[T].default() -> Set[T]
  ensures: result.is_empty()
{
  Set[T].new()
}

/// The number of members.
pub fn Set[T].len(&self) -> Int
  ensures: result >= 0
{
  self.members.len()
}

/// Whether there are no members.
pub fn Set[T].is_empty(&self) -> Bool
  ensures: result == (self.len() == 0)
{
  self.members.is_empty()
}

/// Whether `value` is a member.
pub fn Set[T].contains(&self, value: &T) -> Bool
  ensures: result => !self.is_empty()
{
  self.members.contains_key(value)
}

/// Adds `value`. True if it is new.
pub fn Set[T].insert(&mut self, value: T) -> Bool
  ensures: self.len() == self.len()@pre + result as Int
{
  let before = self.members.len();
  self.members.insert(value, ());
  self.members.len() > before
}

/// Takes `value` out. True if it was there.
pub fn Set[T].remove(&mut self, value: &T) -> Bool
  ensures: self.len() == self.len()@pre - result as Int
{
  self.members.remove(value).is_some()
}

/// Removes every member.
pub fn Set[T].clear(&mut self)
  ensures: self.is_empty()
{
  self.members.clear();
}

/// Copies of the members, in order.
pub fn Set[T].to_vec(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.members.keys()
}

/// What `for` visits.
pub fn Set[T].elements(&self) -> Members[T]
  ensures: result.entries.remaining >= self.len()
{
  Members[T]{ entries: self.members.elements() }
}

/// Borrows the next member.
pub fn Members[T].next(&mut self) -> Option[&T]
  ensures: result.is_some() => self.entries.remaining@pre > 0
{
  match self.entries.next() { Some(pair) => Some(&pair.0), None => None }
}

/// The member at a position in the order. Takes constant time unless a removal has left a hole.
pub fn Set[T].item_at(&self, position: Int) -> &T
  ensures: position >= 0 && position < self.len()
{
  self.members.key_at(position)
}

// More methods of `Slice`, `Vec`, `Map` and `Set`.
module xiom.methods.containers

/// Such as `[1, 2, 3]`.
pub fn Slice[T].to_str(&self) -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  "[" + self.join(", ") + "]"
}

/// Such as `[1, 2, 3]`.
pub fn Vec[T].to_str(&self) -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  self.as_slice().to_str()
}

/// A view of every element.
#[consumes]
pub fn Slice[T].as_slice(self) -> Slice[T]
  ensures: result.len() == self.len()@pre
{
  self
}

/// A writable view of every element.
#[unsafe_direct]
pub fn Slice[T].as_mut_slice(&mut self) -> Slice[T]
  ensures: result.len() == self.len()@pre
{
  Slice[T]{ data: self.data, length: self.length }
}

/// Like `slice`, but writable.
pub fn Slice[T].slice_mut(&mut self, start: Int, end: Int) -> Slice[T]
  ensures: result.len() == end - start && end <= self.len()@pre
{
  self.as_mut_slice().slice(start, end)
}

/// Whether the last elements are those of `suffix`.
pub fn Slice[T].ends_with(&self, suffix: Slice[T]) -> Bool
  ensures: result => suffix.len() <= self.len()
{
  suffix.len() <= self.len()
    && self.slice(self.len() - suffix.len(), self.len()).starts_with(suffix)
}

/// Borrows the first element, to change it.
pub fn Slice[T].first_mut(&mut self) -> Option[&mut T]
  ensures: result.is_none() == self.is_empty()@pre
{
  self.get_mut(0)
}

/// Moves the first `count` elements to the end. `count` is taken modulo the length.
pub fn Slice[T].rotate_left(&mut self, count: Int)
  ensures: self.len() == self.len()@pre
{
  if self.is_empty() { return; }
  let middle = count.rem_euclid(self.len());
  self.reverse_between(0, middle);
  self.reverse_between(middle, self.len());
  self.reverse();
}

/// Moves the last `count` elements to the start. `count` is taken modulo the length.
pub fn Slice[T].rotate_right(&mut self, count: Int)
  ensures: self.len() == self.len()@pre
{
  self.rotate_left(-count);
}

fn Slice[T].reverse_between(&mut self, start: Int, end: Int) {
  for step in 0..(end - start) / 2 { self.swap(start + step, end - 1 - step); }
}

/// The same as `sort`.
pub fn Slice[T].sort_unstable(&mut self)
  ensures: self.len() == self.len()@pre
{
  self.sort();
}

/// The same as `sort_by`.
pub fn Slice[T].sort_unstable_by(&mut self, compare: impl fn(&T, &T) -> Int)
  ensures: self.len() == self.len()@pre
{
  self.sort_by(compare);
}

/// Like `binary_search`. `compare` is negative for an element before the one sought.
pub fn Slice[T].binary_search_by(&self, compare: impl fn(&T) -> Int) -> Result[Int, Int]
  ensures: result is Ok(index) => index < self.len()
  ensures: result is Err(index) => index <= self.len()
{
  let place = self.partition_point(|element| compare(element) < 0);
  if place < self.len() && compare(&self[place]) == 0 { Ok(place) } else { Err(place) }
}

/// The elements before `middle`, and the others. Panics if `middle` is past the end.
#[consumes]
pub fn Slice[T].split_at(self, middle: Int) -> (Slice[T], Slice[T])
  ensures: result.0.len() == middle && result.1.len() == self.len()@pre - middle
{
  (self.slice(0, middle), self.slice(middle, self.len()))
}

/// The same as `sort_by_key`.
pub fn Slice[T].sort_unstable_by_key[K](&mut self, key: impl fn(&T) -> K)
  ensures: self.len() == self.len()@pre
{
  self.sort_by_key(key);
}

/// The address of the first element.
#[unsafe_direct]
pub fn Slice[T].as_ptr(&self) -> *T
  ensures: !self.is_empty() => result != null
{
  unsafe { self.data }
}

/// The address of the first element.
#[unsafe_direct]
pub fn Slice[T].as_mut_ptr(&mut self) -> *T
  ensures: !self.is_empty() => result != null
{
  unsafe { self.data }
}

/// Takes out the elements from `start` up to `end`. Panics if they are not all there.
pub fn Vec[T].drain(&mut self, start: Int, end: Int) -> Vec[T]
  ensures: result.len() == end - start && self.len() == self.len()@pre - result.len()
{
  var after = self.split_off(end);
  let taken = self.split_off(start);
  self.append(&mut after);
  taken
}

/// Keeps only the entries that pass `test`.
pub fn Map[K, V].retain(&mut self, test: impl fn(&K, &V) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  var refused = Vec[K].new();
  for (key, value) in self { if !test(&key, &value) { refused.push(@copy(key)); } }
  for key in refused { self.remove(&key); }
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
  self.intersection(other).is_empty()
}

/// Keeps only the members that pass `test`.
pub fn Set[T].retain(&mut self, test: impl fn(&T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  *self = self.selection(test);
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

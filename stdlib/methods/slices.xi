// More methods of `Slice` and `Vec`.
module xiom.methods.slices

use xiom.iter.sources.Chunks;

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
  self.rotate_left(-count.rem_euclid(self.len().max(1)));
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

/// Like `split_at`, but writable.
pub fn Slice[T].split_at_mut(&mut self, middle: Int) -> (Slice[T], Slice[T])
  ensures: result.0.len() == middle && result.1.len() == self.len()@pre - middle
{
  self.as_mut_slice().split_at(middle)
}

/// Like `chunks`, but writable.
pub fn Slice[T].chunks_mut(&mut self, size: Int) -> Chunks[T]
  requires: size > 0
{
  self.as_mut_slice().chunks(size)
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
  self.splice(start, end, [])
}

/// Makes the length `length`, by dropping elements or by adding what `make` gives.
pub fn Vec[T].resize_with(&mut self, length: Int, make: impl fn() -> T)
  requires: length >= 0
  ensures: self.len() == length
{
  self.truncate(length);
  while self.len() < length { self.push(make()); }
}

/// Like `retain`, where `test` may also change each element.
pub fn Vec[T].retain_mut(&mut self, test: impl fn(&mut T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  self.sift(|items, index, kept| test(&mut items[index]));
}

/// Removes each element that is `same` as the one kept before it.
pub fn Vec[T].dedup_by(&mut self, same: impl fn(&T, &T) -> Bool)
  ensures: self.len() <= self.len()@pre
{
  self.sift(|items, index, kept| kept == 0 || !same(&items[index], &items[kept - 1]));
}

/// Removes each element whose `key` is that of the one before it.
pub fn Vec[T].dedup_by_key[K](&mut self, key: impl fn(&T) -> K)
  ensures: self.len() <= self.len()@pre
{
  self.dedup_by(|one, other| key(one) == key(other));
}

/// Puts `items` in place of the elements from `start` up to `end`, and gives those.
pub fn Vec[T].splice(&mut self, start: Int, end: Int, items: Vec[T]) -> Vec[T]
  ensures: self.len() == self.len()@pre - result.len() + items.len()@pre
{
  var after = self.split_off(end);
  let taken = self.split_off(start);
  self.append(&mut items);
  self.append(&mut after);
  taken
}

/// Like `binary_search`, by what `key` makes of each element.
pub fn Slice[T].binary_search_by_key[K](
  &self,
  sought: &K,
  key: impl fn(&T) -> K,
) -> Result[Int, Int]
  ensures: result is Ok(index) => index < self.len()
{
  self.binary_search_by(|element| key(element).compare(sought))
}

/// Copies of the elements, `count` times over.
pub fn Slice[T].repeat(&self, count: Int) -> Vec[T]
  requires: count >= 0
  ensures: result.len() == self.len() * count
{
  var items = Vec[T].with_capacity(self.len().saturating_mul(count));
  if !self.is_empty() { for _ in 0..count { items.extend(*self); } }
  items
}

/// The vectors, or the strings, joined into one.
pub fn Slice[T].concat(&self) -> T
  ensures: self.is_empty() => result.is_empty()
{
  var whole = T.new();
  for part in self { if @is_same(T, Str) { whole += part; } else { whole.extend(&part); } }
  whole
}

/// Borrows the first element, and the others.
#[consumes]
pub fn Slice[T].split_first(self) -> Option[(&T, Slice[T])]
  ensures: result.is_none() == self.is_empty()@pre
{
  Some((self.first_ref()?, self.slice(1, self.len())))
}

/// Borrows the last element, and the others.
#[consumes]
pub fn Slice[T].split_last(self) -> Option[(&T, Slice[T])]
  ensures: result.is_none() == self.is_empty()@pre
{
  Some((self.last_ref()?, self.slice(0, self.len() - 1)))
}

/// Like `chunks`, without a last view that is shorter.
#[consumes]
pub fn Slice[T].chunks_exact(self, size: Int) -> Chunks[T]
  requires: size > 0
{
  self.slice(0, self.len() - self.len() % size).chunks(size)
}

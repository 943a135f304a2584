// Iterators over ranges and containers.
module xiom.iter.sources

use xiom.prelude.map.Entries;
use xiom.prelude.set.Members;

/// The integers from `start` up to, but not including, `end`.
pub type Range = { start: Int; end: Int; }

/// The integers from `start` to `end`. `current` is the next.
pub type RangeInclusive = { start: Int; end: Int; current: Int; done: Bool; }

/// The integers from `current` down to `last`.
#[opaque]
pub type Countdown = { current: Int; last: Int; done: Bool; }

/// Copies of a slice's elements.
#[opaque] #[view]
pub type Items[T] = { elements: Slice[T]; offset: Int; }

/// Copies of a slice's elements, last first.
#[opaque] #[view]
pub type ReversedItems[T] = { elements: Slice[T]; remaining: Int; }

/// A slice's elements, to be changed.
#[opaque] #[view]
pub type ItemsMut[T] = { elements: Slice[T]; offset: Int; }

/// A slice's elements, last first, to be changed.
#[opaque] #[view]
pub type ReversedItemsMut[T] = { elements: Slice[T]; remaining: Int; }

/// Views of a slice that follow one another, and are `size` long but for the last.
#[opaque] #[view]
pub type Chunks[T] = { rest: Slice[T]; size: Int; }

/// Views of a slice that are `size` long, and start at each element in turn.
#[opaque] #[view]
pub type Windows[T] = { rest: Slice[T]; size: Int; }

/// The elements of a vector, moved out of it.
#[opaque]
pub type OwnedItems[T] = { reversed: Vec[T]; }

/// An option's value, if it has one.
#[opaque]
pub type OptionItem[T] = { remaining: Option[T]; }

/// Copies of a map's keys and values.
#[opaque] #[view]
pub type MapItems[K, V] = { entries: Entries[K, V]; }

/// Copies of a set's members.
#[opaque] #[view]
pub type SetItems[T] = { members: Members[T]; }

/// `start..end`.
pub fn range(start: Int, end: Int) -> Range
  ensures: result.is_empty() == (start >= end)
{
  Range.new(start, end)
}

/// `start..=end`.
pub fn range_inclusive(start: Int, end: Int) -> RangeInclusive
  ensures: result.contains(start) == (start <= end)
{
  RangeInclusive.new(start, end)
}

/// Every `step`th integer from `start` up to `end`. Empty unless `step` is positive.
pub fn range_step(start: Int, end: Int, step: Int) -> Vec[Int]
  ensures: result.is_empty() == (step <= 0 || start@pre >= end)
{
  var numbers = Vec[Int].new();
  while step > 0 && start < end {
    numbers.push(start);
    start = start.saturating_add(step);
  }
  numbers
}

/// `count` copies of `value`.
pub fn repeat_n[T](value: T, count: Int) -> Vec[T]
  ensures: result.len() == count.max(0)
{
  Vec[T].filled(count.max(0), value)
}

/// `start..end`.
pub fn Range.new(start: Int, end: Int) -> Range
  ensures: result.is_empty() == (start >= end)
{
  Range{ start: start, end: end }
}

/// The next integer.
#[inline]
pub fn Range.next(&mut self) -> Option[Int]
  ensures: result is Some(number) => number == self.start - 1 && number < self.end
{
  if self.start >= self.end { return None; }
  self.start += 1;
  Some(self.start - 1)
}

/// The integer after skipping `count`.
#[inline]
pub fn Range.nth(&mut self, count: Int) -> Option[Int]
  ensures: result is Some(number) => number == self.start@pre + count
{
  if count < 0 { return None; }
  if self.is_empty() || count as UInt >= (self.end - self.start) as UInt {
    self.start = self.start.max(self.end);
    return None;
  }
  self.start += count + 1;
  Some(self.start - 1)
}

/// How many integers remain.
pub fn Range.len(&self) -> Int
  ensures: result >= 0
{
  if self.is_empty() { 0 } else { self.end.saturating_sub(self.start) }
}

/// Exactly `len`.
pub fn Range.size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0 && result.1 == Some(result.0)
{
  (self.len(), Some(self.len()))
}

/// Whether no integer remains.
pub fn Range.is_empty(&self) -> Bool
  ensures: result != self.contains(self.start)
{
  self.start >= self.end
}

/// Whether `number` is in the range.
pub fn Range.contains(&self, number: Int) -> Bool
  ensures: result => !self.is_empty()
{
  self.start <= number && number < self.end
}

/// The same integers, last first.
pub fn Range.rev(&self) -> Countdown
  ensures: !result.done => self.contains(result.current) && self.contains(result.last)
{
  Countdown{ current: self.end - 1, last: self.start, done: self.is_empty() }
}

/// `start..=end`.
pub fn RangeInclusive.new(start: Int, end: Int) -> RangeInclusive
  ensures: result.contains(start) == (start <= end)
{
  RangeInclusive{ start: start, end: end, current: start, done: start > end }
}

/// The next integer.
#[inline]
pub fn RangeInclusive.next(&mut self) -> Option[Int]
  ensures: result.is_none() == self.done@pre
{
  if self.done { return None; }
  self.done = self.current >= self.end;
  self.current += 1;
  Some(self.current - 1)
}

/// How many integers remain.
pub fn RangeInclusive.len(&self) -> Int
  ensures: result >= 0
{
  if self.done { 0 } else { self.end.saturating_sub(self.current).saturating_add(1) }
}

/// Exactly `len`.
pub fn RangeInclusive.size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0 && result.1 == Some(result.0)
{
  (self.len(), Some(self.len()))
}

/// Whether `number` is in the range.
pub fn RangeInclusive.contains(&self, number: Int) -> Bool
  ensures: result => self.start <= self.end
{
  self.start <= number && number <= self.end
}

/// The same integers, last first.
pub fn RangeInclusive.rev(&self) -> Countdown
  ensures: !result.done => result.last <= result.current
{
  Countdown{ current: self.end, last: self.current, done: self.done }
}

/// The next integer.
#[inline]
pub fn Countdown.next(&mut self) -> Option[Int]
  ensures: result.is_none() == self.done@pre
{
  if self.done { return None; }
  self.done = self.current <= self.last;
  self.current -= 1;
  Some(self.current + 1)
}

/// Copies of the elements, in order.
#[consumes]
pub fn Slice[T].iter(self) -> Items[T]
  ensures: result.len() == self.len()@pre
{
  Items[T]{ elements: self, offset: 0 }
}

/// A copy of the next element.
#[inline] #[lends]
pub fn Items[T].next(&mut self) -> Option[T]
  ensures: self.offset == self.offset@pre + result.is_some() as Int
{
  let element = self.elements.get(self.offset)?;
  self.offset += 1;
  Some(element)
}

/// A copy of the element after skipping `count`.
#[inline] #[lends]
pub fn Items[T].nth(&mut self, count: Int) -> Option[T]
  ensures: result.is_some() => self.offset == self.offset@pre + count + 1
{
  if count < 0 { return None; }
  if count >= self.len() {
    self.offset = self.elements.len();
    return None;
  }
  self.offset += count;
  self.next()
}

/// How many elements remain.
pub fn Items[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.elements.len()
{
  self.elements.len() - self.offset
}

/// Exactly `len`.
pub fn Items[T].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0 && result.1 == Some(result.0)
{
  (self.len(), Some(self.len()))
}

/// The same elements, last first.
#[consumes]
pub fn Items[T].rev(self) -> ReversedItems[T]
  ensures: result.remaining == self.len()@pre
{
  ReversedItems[T]{
    remaining: self.len(),
    elements: self.elements.slice(self.offset, self.elements.len()),
  }
}

/// A copy of the next element.
#[inline] #[lends]
pub fn ReversedItems[T].next(&mut self) -> Option[T]
  ensures: self.remaining == self.remaining@pre - result.is_some() as Int
{
  let element = self.elements.get(self.remaining - 1)?;
  self.remaining -= 1;
  Some(element)
}

/// Exactly how many elements remain.
pub fn ReversedItems[T].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0 && result.1 == Some(result.0)
{
  (self.remaining, Some(self.remaining))
}

/// Views of each `size` elements in turn. The last may have fewer.
#[consumes]
pub fn Slice[T].chunks(self, size: Int) -> Chunks[T]
  requires: size > 0
{
  Chunks[T]{ rest: self, size }
}

/// The next view.
#[unsafe_direct] #[inline]
pub fn Chunks[T].next(&mut self) -> Option[Slice[T]]
  ensures: result is Some(run) => run.len() > 0 && run.len() <= self.size
{
  let (data, left) = (self.rest.data, self.rest.length);
  if left == 0 { return None; }
  let length = (self.size as UInt).min(left as UInt) as Int;
  unsafe {
    self.rest = Slice[T]{ data: data + length, length: left - length };
    Some(Slice[T]{ data, length })
  }
}

/// How many views remain.
pub fn Chunks[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.rest.len()
{
  if self.rest.is_empty() { 0 } else { (self.rest.len() - 1) / self.size + 1 }
}

/// Views of every run of `size` neighbours.
#[consumes]
pub fn Slice[T].windows(self, size: Int) -> Windows[T]
  requires: size > 0
{
  Windows[T]{ rest: self, size }
}

/// The next view.
#[unsafe_direct] #[inline]
pub fn Windows[T].next(&mut self) -> Option[Slice[T]]
  ensures: result is Some(run) => run.len() == self.size
{
  let (data, left) = (self.rest.data, self.rest.length);
  if left as UInt <= (self.size - 1) as UInt { return None; }
  unsafe {
    self.rest = Slice[T]{ data: data + 1, length: left - 1 };
    Some(Slice[T]{ data, length: self.size })
  }
}

/// How many views remain.
pub fn Windows[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.rest.len()
{
  (self.rest.len() - self.size + 1).max(0)
}

/// How many elements remain.
pub fn OwnedItems[T].len(&self) -> Int
  ensures: result >= 0
{
  self.reversed.len()
}

/// Exactly `len`.
pub fn OwnedItems[T].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0 && result.1 == Some(result.0)
{
  (self.len(), Some(self.len()))
}

/// Borrows each element in turn, to change it.
pub fn Slice[T].iter_mut(&mut self) -> ItemsMut[T]
  ensures: result.elements.len() == self.len()@pre
{
  ItemsMut[T]{ elements: self.as_mut_slice(), offset: 0 }
}

/// Borrows the next element, until the next call.
#[unsafe_direct] #[inline]
pub fn ItemsMut[T].next(&mut self) -> Option[&mut T]
  ensures: result.is_some() == (self.offset@pre < self.elements.len()@pre)
{
  if self.offset >= self.elements.len() { return None; }
  self.offset += 1;
  unsafe { Some(&mut self.elements.data[self.offset - 1]) }
}

/// The same elements, last first.
#[consumes]
pub fn ItemsMut[T].rev(self) -> ReversedItemsMut[T]
  ensures: result.remaining == self.elements.len()@pre - self.offset@pre
{
  let (start, end) = (self.offset, self.elements.len());
  ReversedItemsMut[T]{ elements: self.elements.slice(start, end), remaining: end - start }
}

/// Borrows the next element, until the next call.
#[unsafe_direct] #[inline]
pub fn ReversedItemsMut[T].next(&mut self) -> Option[&mut T]
  ensures: self.remaining == self.remaining@pre - result.is_some() as Int
{
  if self.remaining == 0 { return None; }
  self.remaining -= 1;
  unsafe { Some(&mut self.elements.data[self.remaining]) }
}

/// The elements themselves, in order.
#[consumes]
pub fn Vec[T].into_iter(self) -> OwnedItems[T]
  ensures: result.len() == self.len()@pre
{
  self.reverse();
  OwnedItems[T]{ reversed: self }
}

/// The next element.
#[inline]
pub fn OwnedItems[T].next(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
{
  self.reversed.pop()
}

/// The value, if there is one.
#[consumes]
pub fn Option[T].into_iter(self) -> OptionItem[T]
  ensures: result.remaining.is_some() == self.is_some()@pre
{
  OptionItem[T]{ remaining: self }
}

/// The value, if this is a success.
#[consumes]
pub fn Result[T, E].into_iter(self) -> OptionItem[T]
  ensures: result.remaining.is_some() == self.is_ok()@pre
{
  self.ok().into_iter()
}

/// The value, the first time.
#[inline]
pub fn OptionItem[T].next(&mut self) -> Option[T]
  ensures: self.remaining.is_none()
{
  self.remaining.take()
}

/// Copies of the keys and values, in order.
pub fn Map[K, V].iter(&self) -> MapItems[K, V]
  ensures: result.entries.remaining >= self.len()
{
  MapItems[K, V]{ entries: self.elements() }
}

/// A copy of the next key and value.
#[lends]
pub fn MapItems[K, V].next(&mut self) -> Option[(K, V)]
  ensures: result.is_some() => self.entries.remaining < self.entries.remaining@pre
{
  Some(*self.entries.next()?)
}

/// Copies of the members, in order.
pub fn Set[T].iter(&self) -> SetItems[T]
  ensures: result.members.entries.remaining >= self.len()
{
  SetItems[T]{ members: self.elements() }
}

/// A copy of the next member.
#[lends]
pub fn SetItems[T].next(&mut self) -> Option[T]
  ensures: result.is_some() => self.members.entries.remaining < self.members.entries.remaining@pre
{
  Some(*self.members.next()?)
}

// The iterators that the methods of `Iterator` give. `I` and `J` are the iterators they draw on.
module xiom.iter.adapters

use xiom.iter.sources.OwnedItems;

#[cfg(heap_check)] use xiom.iter.outlook.Outlook;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// From `map`.
pub type MapIter[I, F, U] = { source: I; convert: F; }

/// From `filter`.
pub type FilterIter[I, F, T] = { source: I; test: F; }

/// From `filter_map`.
pub type FilterMapIter[I, F, U] = { source: I; convert: F; }

/// From `flatten` and `flat_map`.
pub type FlattenIter[I, J, U] = { source: I; inner: Option[J]; gathered: OwnedItems[U]; }

/// From `enumerate`.
pub type EnumerateIter[I, T] = { source: I; number: Int; }

/// From `take`.
pub type TakeIter[I, T] = { source: I; remaining: Int; }

/// From `step_by`. `gap` values are passed over before the next.
pub type StepByIter[I, T] = { source: I; gap: Int; later_gap: Int; }

/// From `skip`. `gap` values are passed over before the next.
pub type SkipIter[I, T] = { source: I; gap: Int; }

/// From `take_while`.
pub type TakeWhileIter[I, F, T] = { source: I; test: F; done: Bool; }

/// From `skip_while`.
pub type SkipWhileIter[I, F, T] = { source: I; test: F; started: Bool; }

/// From `map_while`.
pub type MapWhileIter[I, F, U] = { source: I; convert: F; }

/// From `scan`.
pub type ScanIter[I, S, F, U] = { source: I; state: S; step: F; }

/// From `cycle`.
pub type CycleIter[I, T] = { current: I; start: I; }

/// From `inspect`.
pub type InspectIter[I, F, T] = { source: I; look: F; }

/// From `zip`.
pub type ZipIter[I, J, T, U] = { first: I; second: J; }

/// From `chain`.
pub type ChainIter[I, J, T] = { first: I; second: J; in_second: Bool; }

/// From `peekable`.
pub type Peekable[I, T] = { source: I; ahead: Option[T]; }

/// The next value.
#[inline]
pub fn MapIter[I, F, U].next(&mut self) -> Option[U]
  ensures: Outlook.of(&self.source)@pre is Some(ahead) => result.is_some() == (ahead.count > 0)
  ensures: @is_scalar(U)
    => Outlook.of(&self.source)@pre is Some(ahead)
    => ahead.is_one_behind(&self.source)
{
  Some((self.convert)(self.source.next()?))
}

/// The next value.
#[inline] #[lends]
pub fn FilterIter[I, F, T].next(&mut self) -> Option[T]
  ensures: @is_scalar(T) => result.is_some() || Outlook.may_be_spent(&self.source)
  ensures: Outlook.of(&self.source)@pre is Some(ahead) && result.is_some()
    => ahead.may_offer(result.sample())
{
  loop {
    let value = self.source.next()?;
    if (self.test)(&value) { return Some(value); }
  }
}

/// The next value.
#[inline]
pub fn FilterMapIter[I, F, U].next(&mut self) -> Option[U]
  ensures: @is_scalar(U) => result.is_some() || Outlook.may_be_spent(&self.source)
{
  loop {
    let made = (self.convert)(self.source.next()?);
    if made.is_some() { return made; }
  }
}

/// The next value. An inner iterator that borrows cannot be kept beside the closure that may own
/// its source, so its values are gathered at once.
#[inline]
pub fn FlattenIter[I, J, U].next(&mut self) -> Option[U]
  ensures: @is_scalar(U) => result.is_some() || Outlook.may_be_spent(&self.source)
{
  loop {
    if @is_view(J) {
      if self.gathered.len() > 0 { return self.gathered.next(); }
      self.gathered = self.source.next()?.into_iter().collect().into_iter();
    } else {
      if self.inner is Some(inner) && inner.next() is Some(value) { return Some(value); }
      self.inner = Some(self.source.next()?.into_iter());
    }
  }
}

/// The next value.
#[inline] #[lends]
pub fn EnumerateIter[I, T].next(&mut self) -> Option[(Int, T)]
  ensures: self.number == self.number@pre + result.is_some() as Int
{
  let value = self.source.next()?;
  self.number += 1;
  Some((self.number - 1, value))
}

/// The next value.
#[inline] #[lends]
pub fn TakeIter[I, T].next(&mut self) -> Option[T]
  ensures: result.is_some() => self.remaining@pre > 0
{
  if self.remaining <= 0 { return None; }
  self.remaining -= 1;
  self.source.next()
}

/// The next value.
#[inline] #[lends]
pub fn StepByIter[I, T].next(&mut self) -> Option[T]
  ensures: self.gap == self.later_gap
{
  let gap = self.gap;
  self.gap = self.later_gap;
  self.source.nth(gap)
}

/// The next value.
#[inline] #[lends]
pub fn SkipIter[I, T].next(&mut self) -> Option[T]
  ensures: self.gap <= 0
{
  self.close_gap();
  self.source.next()
}

/// The value after skipping `count` more.
#[inline] #[lends]
pub fn SkipIter[I, T].nth(&mut self, count: Int) -> Option[T]
  ensures: self.gap <= 0
{
  self.close_gap();
  self.source.nth(count)
}

#[inline]
fn SkipIter[I, T].close_gap(&mut self) {
  if self.gap > 0 { self.source.nth(self.gap - 1); }
  self.gap = 0;
}

/// The next value.
#[inline] #[lends]
pub fn TakeWhileIter[I, F, T].next(&mut self) -> Option[T]
  ensures: self.done => result.is_none()
{
  if self.done { return None; }
  let value = self.source.next()?;
  self.done = !(self.test)(&value);
  if self.done { None } else { Some(value) }
}

/// The next value.
#[inline] #[lends]
pub fn SkipWhileIter[I, F, T].next(&mut self) -> Option[T]
  ensures: result.is_some() => self.started
{
  loop {
    let value = self.source.next()?;
    self.started = self.started || !(self.test)(&value);
    if self.started { return Some(value); }
  }
}

/// The next value.
#[inline]
pub fn MapWhileIter[I, F, U].next(&mut self) -> Option[U]
  ensures: @is_scalar(U)
    => Outlook.of(&self.source)@pre is Some(ahead)
    => ahead.is_one_behind(&self.source)
{
  (self.convert)(self.source.next()?)
}

/// The next value.
#[inline]
pub fn ScanIter[I, S, F, U].next(&mut self) -> Option[U]
  ensures: @is_scalar(U)
    => Outlook.of(&self.source)@pre is Some(ahead)
    => ahead.is_one_behind(&self.source)
{
  let value = self.source.next()?;
  (self.step)(&mut self.state, value)
}

/// The next value.
#[inline]
pub fn CycleIter[I, T].next(&mut self) -> Option[T]
  ensures: Outlook.of(&self.start)@pre is Some(ahead) && ahead.count > 0 => result.is_some()
  ensures: Outlook.of(&self.current)@pre is Some(ahead) && ahead.count > 0
    => result.sample() == Some(ahead.first)
{
  let value = self.current.next();
  if value.is_some() { return value; }
  self.current = @copy(self.start);
  self.current.next()
}

/// The next value.
#[inline] #[lends]
pub fn InspectIter[I, F, T].next(&mut self) -> Option[T]
  ensures: Outlook.of(&self.source)@pre is Some(ahead) => result.sample() == ahead.upcoming()
{
  let value = self.source.next()?;
  (self.look)(&value);
  Some(value)
}

/// The next pair.
#[inline] #[lends]
pub fn ZipIter[I, J, T, U].next(&mut self) -> Option[(T, U)]
  ensures: Outlook.of(&self.first)@pre is Some(one) && Outlook.of(&self.second)@pre is Some(other)
    => result.is_some() == (one.count > 0 && other.count > 0)
{
  Some((self.first.next()?, self.second.next()?))
}

/// The next value.
#[inline] #[lends]
pub fn ChainIter[I, J, T].next(&mut self) -> Option[T]
  ensures: result.is_none() => self.in_second
{
  if !self.in_second {
    let value = self.first.next();
    if value.is_some() { return value; }
    self.in_second = true;
  }
  self.second.next()
}

/// The next value.
pub fn Peekable[I, T].next(&mut self) -> Option[T]
  ensures: self.ahead.is_none()
{
  if self.ahead.is_some() { self.ahead.take() } else { self.source.next() }
}

/// A copy of the value that `next` will give.
pub fn Peekable[I, T].peek(&mut self) -> Option[T]
  ensures: result.is_some() == self.ahead.is_some()
{
  if self.ahead.is_none() { self.ahead = self.source.next(); }
  @copy(self.ahead)
}

/// As many values as the source has.
pub fn MapIter[I, F, U].size_hint(&self) -> (Int, Option[Int])
  ensures: Outlook.of(&self.source) is Some(ahead) => result == (ahead.count, Some(ahead.count))
{
  self.source.size_hint()
}

/// As many values as the source has.
pub fn EnumerateIter[I, T].size_hint(&self) -> (Int, Option[Int])
  ensures: Outlook.of(&self.source) is Some(ahead) => result == (ahead.count, Some(ahead.count))
{
  self.source.size_hint()
}

/// What the source has, up to the count.
pub fn TakeIter[I, T].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0
{
  let (fewest, most) = self.source.size_hint();
  let limit = self.remaining.max(0);
  (fewest.min(limit), Some(most.unwrap_or(limit).min(limit)))
}

/// What the source has after the gap.
pub fn SkipIter[I, T].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0
{
  let (fewest, most) = self.source.size_hint();
  let gap = self.gap.max(0);
  ((fewest - gap).max(0), most.map(|count| (count - gap).max(0)))
}

/// What the shorter source has.
pub fn ZipIter[I, J, T, U].size_hint(&self) -> (Int, Option[Int])
  ensures: result.0 >= 0
{
  let (first, second) = (self.first.size_hint(), self.second.size_hint());
  let most = match (first.1, second.1) {
    (Some(one), Some(other)) => Some(one.min(other)),
    (None, most) | (most, None) => most,
  };
  (first.0.min(second.0), most)
}

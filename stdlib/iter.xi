// Iterators. Any type with `next` has every method of `Iterator`. An adapter is a small struct
// around its source, so a chain of them compiles to one loop.
module xiom.iter

use xiom.iter.adapters;
use xiom.iter.sources;

#[cfg(heap_check)] use xiom.iter.outlook.Outlook;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.iter.adapters.*;
pub use xiom.iter.sources.*;

/// Becomes an iterator of type `I`.
pub interface Iterable[I] {
  /// The iterator.
  #[consumes]
  fn into_iter(self) -> I;
}

/// Gives values one at a time.
pub interface Iterator[T] {
  /// The next value, or `None` at the end.
  fn next(&mut self) -> Option[T];

  /// The fewest and the most values that may remain, where the iterator knows.
  fn size_hint(&self) -> (Int, Option[Int])
    ensures: result.0 == 0 && result.1.is_none()
  {
    (0, None)
  }

  /// Each value, converted.
  #[consumes]
  fn map[U, F: fn(T) -> U](self, convert: F) -> MapIter[Self, F, U]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
  {
    MapIter[Self, F, U]{ source: self, convert: convert }
  }

  /// The values that pass `test`.
  #[consumes]
  fn filter[F: fn(&T) -> Bool](self, test: F) -> FilterIter[Self, F, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
  {
    FilterIter[Self, F, T]{ source: self, test: test }
  }

  /// What `convert` makes of the values, where it makes anything.
  #[consumes]
  fn filter_map[U, F: fn(T) -> Option[U]](self, convert: F) -> FilterMapIter[Self, F, U]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
  {
    FilterMapIter[Self, F, U]{ source: self, convert: convert }
  }

  /// The values of each vector, option or iterator that `expand` makes.
  #[consumes]
  fn flat_map[F: fn(T) -> C, C: Iterable[J], J: Iterator[U], U](
    self,
    expand: F,
  ) -> FlattenIter[MapIter[Self, F, C], J, U]
    ensures: Outlook.of(&result.source.source) == Outlook.of(&self)@pre && result.inner.is_none()
  {
    self.map(expand).flatten()
  }

  /// The values of each of these values, which are vectors, options or iterators.
  #[consumes]
  fn flatten[J: Iterator[U], U](self) -> FlattenIter[Self, J, U] where T: Iterable[J]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && result.inner.is_none()
  {
    FlattenIter[Self, J, U]{ source: self, inner: None, gathered: Vec[U].new().into_iter() }
  }

  /// The same iterator.
  #[consumes]
  fn into_iter(self) -> Self
    ensures: Outlook.of(&result) == Outlook.of(&self)@pre
  {
    self
  }

  /// Each value after its number, from 0.
  #[consumes]
  fn enumerate(self) -> EnumerateIter[Self, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && result.number == 0
  {
    EnumerateIter[Self, T]{ source: self, number: 0 }
  }

  /// The first `count` values.
  #[consumes]
  fn take(self, count: Int) -> TakeIter[Self, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && result.remaining == count
  {
    TakeIter[Self, T]{ source: self, remaining: count }
  }

  /// The values after the first `count`.
  #[consumes]
  fn skip(self, count: Int) -> SkipIter[Self, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && result.gap == count
  {
    SkipIter[Self, T]{ source: self, gap: count }
  }

  /// The first value, and then every `step`th.
  #[consumes]
  fn step_by(self, step: Int) -> StepByIter[Self, T]
    requires: step > 0
  {
    StepByIter[Self, T]{ source: self, gap: 0, later_gap: step - 1 }
  }

  /// The values before the first that fails `test`.
  #[consumes]
  fn take_while[F: fn(&T) -> Bool](self, test: F) -> TakeWhileIter[Self, F, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && !result.done
  {
    TakeWhileIter[Self, F, T]{ source: self, test: test, done: false }
  }

  /// The values from the first that fails `test`.
  #[consumes]
  fn skip_while[F: fn(&T) -> Bool](self, test: F) -> SkipWhileIter[Self, F, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && !result.started
  {
    SkipWhileIter[Self, F, T]{ source: self, test: test, started: false }
  }

  /// What `convert` makes of the values, until it first makes nothing.
  #[consumes]
  fn map_while[U, F: fn(T) -> Option[U]](self, convert: F) -> MapWhileIter[Self, F, U]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
  {
    MapWhileIter[Self, F, U]{ source: self, convert: convert }
  }

  /// Like `map_while`, where `step` also changes a `state`.
  #[consumes]
  fn scan[S, U, F: fn(&mut S, T) -> Option[U]](self, state: S, step: F) -> ScanIter[Self, S, F, U]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
    ensures: Sample.of(&result.state) == Sample.of(&state)@pre
  {
    ScanIter[Self, S, F, U]{ source: self, state: state, step: step }
  }

  /// The values over and over, from copies of this iterator.
  #[consumes]
  fn cycle(self) -> CycleIter[Self, T]
    ensures: Outlook.of(&result.current) == Outlook.of(&self)@pre
    ensures: Outlook.of(&result.start) == Outlook.of(&self)@pre
  {
    CycleIter[Self, T]{ current: @copy(self), start: self }
  }

  /// The same values, each shown to `look` on its way.
  #[consumes]
  fn inspect[F: fn(&T)](self, look: F) -> InspectIter[Self, F, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre
  {
    InspectIter[Self, F, T]{ source: self, look: look }
  }

  /// Pairs of values, until either iterator ends.
  #[consumes]
  fn zip[U, J: Iterator[U]](self, other: J) -> ZipIter[Self, J, T, U]
    ensures: Outlook.of(&result.first) == Outlook.of(&self)@pre
    ensures: Outlook.of(&result.second) == Outlook.of(&other)@pre
  {
    ZipIter[Self, J, T, U]{ first: self, second: other }
  }

  /// These values, and then those of `other`.
  #[consumes]
  fn chain[J](self, other: J) -> ChainIter[Self, J, T]
    ensures: Outlook.of(&result.first) == Outlook.of(&self)@pre && !result.in_second
  {
    ChainIter[Self, J, T]{ first: self, second: other, in_second: false }
  }

  /// The same values, with a `peek` at the next.
  #[consumes]
  fn peekable(self) -> Peekable[Self, T]
    ensures: Outlook.of(&result.source) == Outlook.of(&self)@pre && result.ahead.is_none()
  {
    Peekable[Self, T]{ source: self, ahead: None }
  }

  /// The values, last first. They are gathered at once, except from a range or a slice.
  #[consumes]
  fn rev(self) -> OwnedItems[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => Outlook.of(&result) == Some(ahead.reversed())
  {
    OwnedItems[T]{ reversed: self.collect() }
  }

  /// The same values, which are copies already.
  #[consumes]
  fn cloned(self) -> Self
    ensures: Outlook.of(&result) == Outlook.of(&self)@pre
  {
    self
  }

  /// The same values, which are copies already.
  #[consumes]
  fn copied(self) -> Self
    ensures: Outlook.of(&result) == Outlook.of(&self)@pre
  {
    self
  }

  /// Every value, in a vector.
  #[consumes]
  fn collect(self) -> Vec[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => Outlook.over(&result) == ahead
  {
    var values = Vec[T].with_capacity(self.size_hint().0);
    while let Some(value) = self.next() { values.push(value); }
    values
  }

  /// `start`, combined with each value in turn.
  #[consumes]
  fn fold[B](self, start: B, combine: impl fn(B, T) -> B) -> B
    ensures: @is_scalar(T) => Outlook.may_be_spent(&self)
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 0
      => Sample.of(&result) == Sample.of(&start)@pre
  {
    var total = start;
    while let Some(value) = self.next() { total = combine(total, value); }
    total
  }

  /// The first value, combined with each other in turn.
  #[consumes]
  fn reduce(self, combine: impl fn(T, T) -> T) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
  {
    let first = self.next()?;
    Some(self.fold(first, combine))
  }

  /// Gives each value to `action`.
  #[consumes]
  fn for_each(self, action: impl fn(T))
    ensures: @is_scalar(T) => Outlook.may_be_spent(&self)
  {
    while let Some(value) = self.next() { action(value); }
  }

  /// The values that pass `test`, and those that fail it.
  #[consumes]
  fn partition(self, test: impl fn(&T) -> Bool) -> (Vec[T], Vec[T])
    ensures: Outlook.of(&self)@pre is Some(ahead) => result.0.len() + result.1.len() == ahead.count
  {
    var passed = Vec[T].new();
    var failed = Vec[T].new();
    while let Some(value) = self.next() {
      if test(&value) { passed.push(value); } else { failed.push(value); }
    }
    (passed, failed)
  }

  /// How many values there are.
  #[consumes]
  fn count(self) -> Int
    ensures: result >= 0
    ensures: Outlook.of(&self)@pre is Some(ahead) => result == ahead.count
  {
    self.fold(0, |seen, value| seen + 1)
  }

  /// The sum of the values.
  #[consumes]
  fn sum(self) -> T
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 0
      => Sample.of(&result).may_equal(0)
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 1
      => !(Sample.of(&result).order(ahead.first) is Some(-1 | 1))
  {
    self.fold(0 as T, |total, value| total + value)
  }

  /// The product of the values.
  #[consumes]
  fn product(self) -> T
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 0
      => Sample.of(&result).may_equal(1)
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 1
      => !(Sample.of(&result).order(ahead.first) is Some(-1 | 1))
  {
    self.fold(1 as T, |total, value| total * value)
  }

  /// The first of the least values.
  #[consumes]
  fn min(self) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
    ensures: Outlook.of(&self)@pre is Some(ahead) && result.sample() is Some(least)
      => !ahead.first.precedes(least) && !ahead.last.precedes(least)
  {
    champion(&mut self, |value, best| *value < *best)
  }

  /// The last of the greatest values.
  #[consumes]
  fn max(self) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
    ensures: Outlook.of(&self)@pre is Some(ahead) && result.sample() is Some(greatest)
      => !greatest.precedes(ahead.last)
  {
    champion(&mut self, |value, best| !(*value < *best))
  }

  /// The first value with the least `key`.
  #[consumes]
  fn min_by_key[K](self, key: impl fn(&T) -> K) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
  {
    champion_by_key(&mut self, key, |own, best| *own < *best)
  }

  /// The last value with the greatest `key`.
  #[consumes]
  fn max_by_key[K](self, key: impl fn(&T) -> K) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
  {
    champion_by_key(&mut self, key, |own, best| !(*own < *best))
  }

  /// The first of the least values by `compare`.
  #[consumes]
  fn min_by(self, compare: impl fn(&T, &T) -> Int) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
  {
    champion(&mut self, |value, best| compare(value, best) < 0)
  }

  /// The last of the greatest values by `compare`.
  #[consumes]
  fn max_by(self, compare: impl fn(&T, &T) -> Int) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => ahead.may_offer(result.sample())
  {
    champion(&mut self, |value, best| compare(value, best) >= 0)
  }

  /// The last value.
  #[consumes]
  fn last(self) -> Option[T]
    ensures: Outlook.of(&self)@pre is Some(ahead) => result.sample() == ahead.reversed().upcoming()
  {
    champion(&mut self, |value, earlier| true)
  }

  /// The text of each value, with `separator` between them.
  #[consumes]
  fn join(self, separator: Str) -> Str
    ensures: Outlook.of(&self)@pre is Some(ahead)
      => result.len() >= (ahead.count - 1) * separator.len()
    ensures: Outlook.of(&self)@pre is Some(ahead) && ahead.count == 1
      => ahead.first.may_become(Sample.Text(result))
  {
    self.collect().join(separator)
  }

  /// The value after skipping `count`.
  #[inline]
  #[lends]
  fn nth(&mut self, count: Int) -> Option[T]
    ensures: count < 0 => result.is_none()
  {
    for _ in 0..count { self.next()?; }
    if count < 0 { None } else { self.next() }
  }

  /// Like `fold`, until `combine` first fails.
  fn try_fold[B, E](&mut self, start: B, combine: impl fn(B, T) -> Result[B, E]) -> Result[B, E]
    ensures: @is_scalar(T) => result.is_err() || Outlook.may_be_spent(&*self)
    ensures: Outlook.of(&*self)@pre is Some(ahead) && ahead.count == 0
      => result.sample() == Some(Sample.of(&start)@pre)
  {
    var total = start;
    while let Some(value) = self.next() { total = combine(total, value)?; }
    Ok(total)
  }

  /// The first value that passes `test`.
  #[lends]
  fn find(&mut self, test: impl fn(&T) -> Bool) -> Option[T]
    ensures: @is_scalar(T) => result.is_some() || Outlook.may_be_spent(&*self)
    ensures: Outlook.of(&*self)@pre is Some(ahead) && result.is_some()
      => ahead.may_offer(result.sample())
  {
    loop {
      let value = self.next()?;
      if test(&value) { return Some(value); }
    }
  }

  /// The first thing that `convert` makes of any value.
  fn find_map[U](&mut self, convert: impl fn(T) -> Option[U]) -> Option[U]
    ensures: @is_scalar(T) => result.is_some() || Outlook.may_be_spent(&*self)
  {
    loop {
      let made = convert(self.next()?);
      if made.is_some() { return made; }
    }
  }

  /// How many values come before the first that passes `test`.
  fn position(&mut self, test: impl fn(&T) -> Bool) -> Option[Int]
    ensures: result is Some(place) => place >= 0
  {
    var passed_over = 0;
    while !test(&self.next()?) { passed_over += 1; }
    Some(passed_over)
  }

  /// Whether some value passes `test`.
  fn any(&mut self, test: impl fn(&T) -> Bool) -> Bool
    ensures: @is_scalar(T) => result || Outlook.may_be_spent(&*self)
    ensures: Outlook.of(&*self)@pre is Some(ahead) && ahead.count == 0 => !result
  {
    while let Some(value) = self.next() { if test(&value) { return true; } }
    false
  }

  /// Whether every value passes `test`.
  fn all(&mut self, test: impl fn(&T) -> Bool) -> Bool
    ensures: @is_scalar(T) => !result || Outlook.may_be_spent(&*self)
    ensures: Outlook.of(&*self)@pre is Some(ahead) && ahead.count == 0 => result
  {
    while let Some(value) = self.next() { if !test(&value) { return false; } }
    true
  }
}

/// The value that is left if each takes the place of the best so far whenever it `beats` that.
#[inline] #[lends]
fn champion[I: Iterator[T], T](values: &mut I, beats: impl fn(&T, &T) -> Bool) -> Option[T] {
  var best = values.next()?;
  while let Some(value) = values.next() { if beats(&value, &best) { best = value; } }
  Some(best)
}

/// Like `champion`, by keys, each of which is worked out once.
#[inline] #[lends]
fn champion_by_key[I: Iterator[T], T, K](
  values: &mut I,
  key: impl fn(&T) -> K,
  beats: impl fn(&K, &K) -> Bool,
) -> Option[T] {
  var best = values.next()?;
  var best_key = key(&best);
  while let Some(value) = values.next() {
    let own = key(&value);
    if beats(&own, &best_key) {
      best = value;
      best_key = own;
    }
  }
  Some(best)
}

// Iterators. Any type with `next` has every method of `Iterator`. An adapter is a small struct
// around its source, so a chain of them compiles to one loop.
module xiom.iter

use xiom.iter.adapters;
use xiom.iter.sources;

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
  fn size_hint(&self) -> (Int, Option[Int]) { (0, None) }

  /// Each value, converted.
  #[consumes]
  fn map[U, F: fn(T) -> U](self, convert: F) -> MapIter[Self, F, U] {
    MapIter[Self, F, U]{ source: self, convert: convert }
  }

  /// The values that pass `test`.
  #[consumes]
  fn filter[F: fn(&T) -> Bool](self, test: F) -> FilterIter[Self, F, T] {
    FilterIter[Self, F, T]{ source: self, test: test }
  }

  /// What `convert` makes of the values, where it makes anything.
  #[consumes]
  fn filter_map[U, F: fn(T) -> Option[U]](self, convert: F) -> FilterMapIter[Self, F, U] {
    FilterMapIter[Self, F, U]{ source: self, convert: convert }
  }

  /// The values of each vector, option or iterator that `expand` makes.
  #[consumes]
  fn flat_map[F: fn(T) -> C, C: Iterable[J], J: Iterator[U], U](
    self,
    expand: F,
  ) -> FlattenIter[MapIter[Self, F, C], J, U] {
    self.map(expand).flatten()
  }

  /// The values of each of these values, which are vectors, options or iterators.
  #[consumes]
  fn flatten[J: Iterator[U], U](self) -> FlattenIter[Self, J, U] where T: Iterable[J] {
    FlattenIter[Self, J, U]{ source: self, inner: None, gathered: Vec[U].new().into_iter() }
  }

  /// The same iterator.
  #[consumes]
  fn into_iter(self) -> Self { self }

  /// Each value after its number, from 0.
  #[consumes]
  fn enumerate(self) -> EnumerateIter[Self, T] { EnumerateIter[Self, T]{ source: self, number: 0 } }

  /// The first `count` values.
  #[consumes]
  fn take(self, count: Int) -> TakeIter[Self, T] {
    TakeIter[Self, T]{ source: self, remaining: count }
  }

  /// The values after the first `count`.
  #[consumes]
  fn skip(self, count: Int) -> SkipIter[Self, T] { SkipIter[Self, T]{ source: self, gap: count } }

  /// The first value, and then every `step`th.
  #[consumes]
  fn step_by(self, step: Int) -> StepByIter[Self, T]
    requires: step > 0
  {
    StepByIter[Self, T]{ source: self, gap: 0, later_gap: step - 1 }
  }

  /// The values before the first that fails `test`.
  #[consumes]
  fn take_while[F: fn(&T) -> Bool](self, test: F) -> TakeWhileIter[Self, F, T] {
    TakeWhileIter[Self, F, T]{ source: self, test: test, done: false }
  }

  /// The values from the first that fails `test`.
  #[consumes]
  fn skip_while[F: fn(&T) -> Bool](self, test: F) -> SkipWhileIter[Self, F, T] {
    SkipWhileIter[Self, F, T]{ source: self, test: test, started: false }
  }

  /// What `convert` makes of the values, until it first makes nothing.
  #[consumes]
  fn map_while[U, F: fn(T) -> Option[U]](self, convert: F) -> MapWhileIter[Self, F, U] {
    MapWhileIter[Self, F, U]{ source: self, convert: convert }
  }

  /// Like `map_while`, where `step` also changes a `state`.
  #[consumes]
  fn scan[S, U, F: fn(&mut S, T) -> Option[U]](self, state: S, step: F) -> ScanIter[Self, S, F, U] {
    ScanIter[Self, S, F, U]{ source: self, state: state, step: step }
  }

  /// The values over and over, from copies of this iterator.
  #[consumes]
  fn cycle(self) -> CycleIter[Self, T] { CycleIter[Self, T]{ current: @copy(self), start: self } }

  /// The same values, each shown to `look` on its way.
  #[consumes]
  fn inspect[F: fn(&T)](self, look: F) -> InspectIter[Self, F, T] {
    InspectIter[Self, F, T]{ source: self, look: look }
  }

  /// Pairs of values, until either iterator ends.
  #[consumes]
  fn zip[U, J: Iterator[U]](self, other: J) -> ZipIter[Self, J, T, U] {
    ZipIter[Self, J, T, U]{ first: self, second: other }
  }

  /// These values, and then those of `other`.
  #[consumes]
  fn chain[J](self, other: J) -> ChainIter[Self, J, T] {
    ChainIter[Self, J, T]{ first: self, second: other, in_second: false }
  }

  /// The same values, with a `peek` at the next.
  #[consumes]
  fn peekable(self) -> Peekable[Self, T] { Peekable[Self, T]{ source: self, ahead: None } }

  /// The values, last first. They are gathered at once, except from a range or a slice.
  #[consumes]
  fn rev(self) -> OwnedItems[T] { OwnedItems[T]{ reversed: self.collect() } }

  /// The same values, which are copies already.
  #[consumes]
  fn cloned(self) -> Self { self }

  /// The same values, which are copies already.
  #[consumes]
  fn copied(self) -> Self { self }

  /// Every value, in a vector.
  #[consumes]
  fn collect(self) -> Vec[T] {
    var values = Vec[T].with_capacity(self.size_hint().0);
    while let Some(value) = self.next() { values.push(value); }
    values
  }

  /// `start`, combined with each value in turn.
  #[consumes]
  fn fold[B](self, start: B, combine: impl fn(B, T) -> B) -> B {
    var total = start;
    while let Some(value) = self.next() { total = combine(total, value); }
    total
  }

  /// The first value, combined with each other in turn.
  #[consumes]
  fn reduce(self, combine: impl fn(T, T) -> T) -> Option[T] {
    let first = self.next()?;
    Some(self.fold(first, combine))
  }

  /// Gives each value to `action`.
  #[consumes]
  fn for_each(self, action: impl fn(T)) {
    while let Some(value) = self.next() { action(value); }
  }

  /// The values that pass `test`, and those that fail it.
  #[consumes]
  fn partition(self, test: impl fn(&T) -> Bool) -> (Vec[T], Vec[T]) {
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
  {
    self.fold(0, |seen, value| seen + 1)
  }

  /// The sum of the values.
  #[consumes]
  fn sum(self) -> T { self.fold(0 as T, |total, value| total + value) }

  /// The product of the values.
  #[consumes]
  fn product(self) -> T { self.fold(1 as T, |total, value| total * value) }

  /// The first of the least values.
  #[consumes]
  fn min(self) -> Option[T] { champion(&mut self, |value, best| *value < *best) }

  /// The last of the greatest values.
  #[consumes]
  fn max(self) -> Option[T] { champion(&mut self, |value, best| !(*value < *best)) }

  /// The first value with the least `key`.
  #[consumes]
  fn min_by_key[K](self, key: impl fn(&T) -> K) -> Option[T] {
    champion_by_key(&mut self, key, |own, best| *own < *best)
  }

  /// The last value with the greatest `key`.
  #[consumes]
  fn max_by_key[K](self, key: impl fn(&T) -> K) -> Option[T] {
    champion_by_key(&mut self, key, |own, best| !(*own < *best))
  }

  /// The first of the least values by `compare`.
  #[consumes]
  fn min_by(self, compare: impl fn(&T, &T) -> Int) -> Option[T] {
    champion(&mut self, |value, best| compare(value, best) < 0)
  }

  /// The last of the greatest values by `compare`.
  #[consumes]
  fn max_by(self, compare: impl fn(&T, &T) -> Int) -> Option[T] {
    champion(&mut self, |value, best| compare(value, best) >= 0)
  }

  /// The last value.
  #[consumes]
  fn last(self) -> Option[T] { champion(&mut self, |value, earlier| true) }

  /// The text of each value, with `separator` between them.
  #[consumes]
  fn join(self, separator: Str) -> Str { self.collect().join(separator) }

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
  fn try_fold[B, E](&mut self, start: B, combine: impl fn(B, T) -> Result[B, E]) -> Result[B, E] {
    var total = start;
    while let Some(value) = self.next() { total = combine(total, value)?; }
    Ok(total)
  }

  /// The first value that passes `test`.
  #[lends]
  fn find(&mut self, test: impl fn(&T) -> Bool) -> Option[T] {
    loop {
      let value = self.next()?;
      if test(&value) { return Some(value); }
    }
  }

  /// The first thing that `convert` makes of any value.
  fn find_map[U](&mut self, convert: impl fn(T) -> Option[U]) -> Option[U] {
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
  fn any(&mut self, test: impl fn(&T) -> Bool) -> Bool {
    while let Some(value) = self.next() { if test(&value) { return true; } }
    false
  }

  /// Whether every value passes `test`.
  fn all(&mut self, test: impl fn(&T) -> Bool) -> Bool {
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

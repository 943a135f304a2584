// Comparing values.
module xiom.cmp

use xiom.iter;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.older.math.max_float;
pub use xiom.older.math.max_int;
pub use xiom.older.math.min_float;
pub use xiom.older.math.min_int;

/// How one value stands to another.
pub enum Ordering { Less, Equal, Greater }

/// Orders its values the other way round.
pub type Reverse[T] = { value: T; }

/// Can be tested for equality with an `Other`.
pub interface PartialEq[Other] {
  fn eq(&self, other: &Other) -> Bool;

  /// The opposite of `eq`.
  fn ne(&self, other: &Other) -> Bool
    ensures: @is_same(Self, Other)
      => Sample.order_of(self, other) is Some(order)
      => result == (order != 0)
  {
    !self.eq(other)
  }
}

/// Can be ordered against some values of `Other`.
pub interface PartialOrd[Other] {
  fn partial_cmp(&self, other: &Other) -> Option[Ordering];

  /// Whether this is less.
  fn lt(&self, other: &Other) -> Bool
    ensures: @if_inert(result == (self.partial_cmp(other) is Some(order) && order.to_int() < 0))
  {
    self.partial_cmp(other) is Some(Ordering.Less)
  }

  /// Whether this is less or equal.
  fn le(&self, other: &Other) -> Bool
    ensures: @if_inert(result == (self.partial_cmp(other) is Some(order) && order.to_int() <= 0))
  {
    self.partial_cmp(other) is Some(Ordering.Less | Ordering.Equal)
  }

  /// Whether this is greater.
  fn gt(&self, other: &Other) -> Bool
    ensures: @if_inert(result == (self.partial_cmp(other) is Some(order) && order.to_int() > 0))
  {
    self.partial_cmp(other) is Some(Ordering.Greater)
  }

  /// Whether this is greater or equal.
  fn ge(&self, other: &Other) -> Bool
    ensures: @if_inert(result == (self.partial_cmp(other) is Some(order) && order.to_int() >= 0))
  {
    self.partial_cmp(other) is Some(Ordering.Greater | Ordering.Equal)
  }
}

/// The ordering that a result of `compare` stands for.
pub fn Ordering.of(order: Int) -> Ordering
  ensures: result.to_int() == order.signum()
{
  if order < 0 { Ordering.Less } elif order == 0 { Ordering.Equal } else { Ordering.Greater }
}

/// -1, 0 or 1, as `compare` gives.
pub fn Ordering.to_int(&self) -> Int
  ensures: Ordering.of(result) == *self && result.abs() <= 1
{
  *self as Int - 1
}

/// The ordering seen from the other value.
pub fn Ordering.reverse(&self) -> Ordering
  ensures: result.to_int() + self.to_int() == 0
{
  Ordering.of(-self.to_int())
}

/// This ordering, or `other` to break a tie.
pub fn Ordering.then(&self, other: Ordering) -> Ordering
  ensures: (result is Ordering.Equal) == (self is Ordering.Equal && other is Ordering.Equal)
{
  if self is Ordering.Equal { other } else { *self }
}

/// This ordering, or what `other` makes to break a tie.
pub fn Ordering.then_with(&self, other: impl fn() -> Ordering) -> Ordering
  ensures: result == *self || self is Ordering.Equal
{
  if self is Ordering.Equal { other() } else { *self }
}

/// Wraps `value`.
pub fn Reverse[T].new(value: T) -> Reverse[T]
  ensures: Sample.of(&result.value) == Sample.of(&value)@pre
{
  Reverse[T]{ value: value }
}

/// The opposite of the values' own order.
pub fn Reverse[T].compare(&self, other: &Reverse[T]) -> Int
  ensures: Sample.order_of(&self.value, &other.value) is Some(order) => result == -order
{
  other.value.compare(&self.value)
}

/// The lesser, or `first` on a tie.
pub fn min[T](first: T, second: T) -> T
  ensures: Sample.of(&result).is_least_of([Sample.of(&first)@pre, Sample.of(&second)@pre])
{
  if second < first { second } else { first }
}

/// The greater, or `first` on a tie.
pub fn max[T](first: T, second: T) -> T
  ensures: Sample.of(&result).is_greatest_of([Sample.of(&first)@pre, Sample.of(&second)@pre])
{
  if first < second { second } else { first }
}

/// The lesser by `compare`, or `first` on a tie.
pub fn min_by[T](first: T, second: T, compare: impl fn(&T, &T) -> Ordering) -> T
  ensures: Sample.of(&result) == Sample.of(&first)@pre
    || Sample.of(&result) == Sample.of(&second)@pre
{
  if compare(&first, &second) is Ordering.Greater { second } else { first }
}

/// The greater by `compare`, or `first` on a tie.
pub fn max_by[T](first: T, second: T, compare: impl fn(&T, &T) -> Ordering) -> T
  ensures: Sample.of(&result) == Sample.of(&first)@pre
    || Sample.of(&result) == Sample.of(&second)@pre
{
  if compare(&first, &second) is Ordering.Less { second } else { first }
}

/// The nearest value from `low` to `high`.
pub fn clamp[T](value: T, low: T, high: T) -> T
  requires: low <= high
{
  min(max(value, low), high)
}

/// The least of three.
pub fn min3[T](first: T, second: T, third: T) -> T
  ensures: Sample.of(&result)
    .is_least_of([Sample.of(&first)@pre, Sample.of(&second)@pre, Sample.of(&third)@pre])
{
  min(min(first, second), third)
}

/// The greatest of three.
pub fn max3[T](first: T, second: T, third: T) -> T
  ensures: Sample.of(&result)
    .is_greatest_of([Sample.of(&first)@pre, Sample.of(&second)@pre, Sample.of(&third)@pre])
{
  max(max(first, second), third)
}

/// The middle one of three.
pub fn median3[T](first: T, second: T, third: T) -> T
  ensures: Sample.of(&result)
    .ranks_among([Sample.of(&first)@pre, Sample.of(&second)@pre, Sample.of(&third)@pre], 1, 1)
{
  if first < second { clamp(third, first, second) } else { min(max(third, second), first) }
}

/// Whether `value` is from `low` to `high`, both included.
pub fn is_between[T](value: T, low: T, high: T) -> Bool
  ensures: Sample.of(&low).order(Sample.of(&value)) is Some(below)
    && Sample.of(&value).order(Sample.of(&high)) is Some(above)
    => result == (below <= 0 && above <= 0)
{
  low <= value && value <= high
}

/// A copy of the least element.
pub fn min_of_vec[T](items: &Vec[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().min()
}

/// A copy of the greatest element.
pub fn max_of_vec[T](items: &Vec[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().max()
}

/// -1, 0 or 1.
pub fn compare_ints(first: Int, second: Int) -> Int
  ensures: result.abs() <= 1 && (result == 0) == (first == second)
  ensures: (result < 0) == (first < second)
{
  first.compare(&second)
}

/// The nearest integer from `low` to `high`.
pub fn clamp_int(value: Int, low: Int, high: Int) -> Int
  requires: low <= high
{
  value.clamp(low, high)
}

/// The nearest number from `low` to `high`.
pub fn clamp_float(value: Float64, low: Float64, high: Float64) -> Float64
  requires: low <= high
{
  value.clamp(low, high)
}

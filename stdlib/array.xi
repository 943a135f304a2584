// Arrays of fixed length, as free functions.
module xiom.array

use xiom.cmp.Ordering;
use xiom.iter;
use xiom.methods;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// The number of elements.
pub fn len[T](items: Slice[T]) -> Int
  ensures: result >= 0
{
  items.len()
}

/// Whether there are no elements.
pub fn is_empty[T](items: Slice[T]) -> Bool
  ensures: result == items.first_ref().is_none()
{
  items.is_empty()
}

/// Whether some element equals `value`.
pub fn contains[T](items: Slice[T], value: &T) -> Bool
  ensures: result => !items.is_empty()
{
  items.contains(value)
}

/// A copy of the first element.
pub fn first[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.first()
}

/// A copy of the last element.
pub fn last[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.last()
}

/// A copy of the element at `index`.
pub fn get[T](items: Slice[T], index: Int) -> Option[T]
  ensures: result.is_some() == (index >= 0 && index < items.len())
{
  items.get(index)
}

/// Borrows the element at `index`, to change it.
pub fn get_mut[T, const N: Int](items: &mut [N]T, index: Int) -> Option[&mut T]
  ensures: result.is_some() == (index >= 0 && index < N)
{
  items.get_mut(index)
}

/// Each element, converted.
pub fn map[T, U, const N: Int](items: [N]T, convert: impl fn(T) -> U) -> [N]U
  ensures: result.len() == N
{
  build[U, N](|index| convert(items[index]))
}

/// The elements in pairs.
pub fn zip[T, U, const N: Int](left: [N]T, right: [N]U) -> [N](T, U)
  ensures: result.len() == N
{
  build[(T, U), N](|index| (left[index], right[index]))
}

/// A borrow of each element.
#[unsafe_direct]
pub fn each_ref[T, const N: Int](items: &[N]T) -> [N]&T
  ensures: result.len() == N
{
  var addresses = build[Int, N](|index| unsafe { &items[index] as *T as Int });
  unsafe { @ptr_read(&mut addresses as *[N]Int as *[N]&T) }
}

/// A borrow of each element, to change it.
#[unsafe_direct]
pub fn each_mut[T, const N: Int](items: &mut [N]T) -> [N]&mut T
  ensures: result.len() == N
{
  var addresses: [N]Int;
  unsafe {
    for index in 0..N { addresses[index] = &mut items[index] as *T as Int; }
    @ptr_read(&mut addresses as *[N]Int as *[N]&mut T)
  }
}

#[unsafe_direct]
fn build[T, const N: Int](make: impl fn(Int) -> T) -> [N]T {
  var made = (0..N).map(make).collect();
  made.length = 0;
  unsafe { @ptr_read(made.data as *[N]T) }
}

/// `start`, combined with each element in turn.
pub fn fold[T, B](items: Slice[T], start: B, combine: impl fn(B, T) -> B) -> B
  ensures: items.is_empty()@pre => Sample.of(&result) == Sample.of(&start)@pre
{
  items.iter().fold(start, combine)
}

/// A view of every element.
pub fn as_slice[T](items: Slice[T]) -> Slice[T]
  ensures: result.len() == items.len()
{
  items
}

/// A writable view of every element.
pub fn as_mut_slice[T, const N: Int](items: &mut [N]T) -> Slice[T]
  ensures: result.len() == N
{
  items.as_mut_slice()
}

/// Replaces every element with a copy of `value`.
pub fn fill[T, const N: Int](items: &mut [N]T, value: T)
  ensures: items.holds_only(Sample.of(&value)@pre)
{
  items.fill(value);
}

/// Exchanges two elements.
pub fn swap[T, const N: Int](items: &mut [N]T, one: Int, other: Int)
  ensures: one >= 0 && one < N && other >= 0 && other < N
{
  items.swap(one, other);
}

/// Turns the order round.
pub fn reverse[T, const N: Int](items: &mut [N]T)
  ensures: items.fingerprint(|index| index) == items.fingerprint(|index| N - 1 - index)@pre
{
  items.reverse();
}

/// Sorts into ascending order. Equal elements keep their order.
pub fn sort[T, const N: Int](items: &mut [N]T)
  ensures: items.may_be_sorted() && items.census() == items.census()@pre
{
  items.sort();
}

/// Sorts by `compare`. Equal elements keep their order.
pub fn sort_by[T, const N: Int](items: &mut [N]T, compare: impl fn(&T, &T) -> Ordering)
  ensures: items.census() == items.census()@pre
{
  items.sort_by(|left, right| compare(left, right).to_int());
}

/// Moves the first `count` elements to the end.
pub fn rotate_left[T, const N: Int](items: &mut [N]T, count: Int)
  ensures: items.fingerprint(|index| (index + count.rem_euclid(N)) % N)
    == items.fingerprint(|index| index)@pre
{
  items.rotate_left(count);
}

/// Moves the last `count` elements to the start.
pub fn rotate_right[T, const N: Int](items: &mut [N]T, count: Int)
  ensures: items.fingerprint(|index| index)
    == items.fingerprint(|index| (index + count.rem_euclid(N)) % N)@pre
{
  items.rotate_right(count);
}

/// In a sorted array, where `value` first is, or as `Err` where it would go.
pub fn binary_search[T](items: Slice[T], value: &T) -> Result[Int, Int]
  ensures: result is Ok(index) => index < items.len()
  ensures: result is Err(index) => index <= items.len()
{
  items.binary_search(value)
}

/// Whether no element is less, by `compare`, than the one before it.
pub fn is_sorted_by[T](items: Slice[T], compare: impl fn(&T, &T) -> Ordering) -> Bool
  ensures: items.len() < 2 => result
{
  (1..items.len()).all(|index| compare(&items[*index - 1], &items[*index]) != Ordering.Greater)
}

/// Whether the elements are equal, one by one.
pub fn array_equal[T](left: Slice[T], right: Slice[T]) -> Bool
  ensures: result => left.len() == right.len()
{
  left.eq(&right)
}

/// The sum.
pub fn array_sum[T](items: Slice[T]) -> T
  ensures: items.is_empty() => Sample.of(&result).may_equal(0)
  ensures: @is_same(T, Int) => items.is_empty() || result - items[0] == array_sum(items[1..])
{
  items.iter().sum()
}

/// A copy of the least element.
pub fn array_min[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().min()
}

/// A copy of the greatest element.
pub fn array_max[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().max()
}

/// How many elements equal `value`.
pub fn array_count[T](items: Slice[T], value: T) -> Int
  ensures: result >= 0 && result <= items.len()
{
  items.iter().filter(|item| *item == value).count()
}

/// Where the first element that equals `value` is.
pub fn array_find[T](items: Slice[T], value: T) -> Option[Int]
  ensures: result is Some(index) => index >= 0 && index < items.len()
{
  items.index_of(&value)
}

// Limits, conversions and interfaces that older programs take from one place.
module xiom.core

use xiom.iter;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.cmp.clamp_int;
pub use xiom.cmp.max_int as max_of;
pub use xiom.cmp.min_int as min_of;
pub use xiom.collections.heap.BinaryHeap;
pub use xiom.convert.From;
pub use xiom.convert.Into;
pub use xiom.convert.TryFrom;
pub use xiom.convert.TryInto;
pub use xiom.convert.char_to_int as to_int_from_char;
pub use xiom.convert.float_to_int as to_int;
pub use xiom.convert.int_to_char as int_to_char_safe;
pub use xiom.convert.int_to_float as to_float;
pub use xiom.convert.parse.parse_float as to_float_from_str;
pub use xiom.convert.parse.parse_int as to_int_from_str;
pub use xiom.convert.to_string;
pub use xiom.iter.Iterator;
pub use xiom.mem.raw.align_of;
pub use xiom.mem.raw.size_of;
pub use xiom.older.math.abs_int;
pub use xiom.prelude.*;

/// The greatest `Int`.
pub const INT_MAX: Int = 0x7fff_ffff_ffff_ffff;
/// The least `Int`.
pub const INT_MIN: Int = -INT_MAX - 1;
/// The greatest finite `Float64`.
pub const FLOAT64_MAX: Float64 = 1.7976931348623157e308;
/// The least positive normal `Float64`.
pub const FLOAT64_MIN: Float64 = 2.2250738585072014e-308;
/// The distance from 1 to the next `Float64`.
pub const FLOAT64_EPSILON: Float64 = 2.220446049250313e-16;

/// Has a sum.
pub interface Add { fn add(&self, other: &Self) -> Self; }

/// Has a difference.
pub interface Sub { fn sub(&self, other: &Self) -> Self; }

/// Has a product.
pub interface Mul { fn mul(&self, other: &Self) -> Self; }

/// Has a quotient.
pub interface Div { fn div(&self, other: &Self) -> Self; }

/// Can become an iterator of type `I`.
pub interface IntoIterator[I] { fn into_iter(&self) -> I; }

/// Stands for a `T`.
pub interface Deref[T] { fn deref(&self) -> &T; }

/// Stands for a `T` that can be changed.
pub interface DerefMut[T] { fn deref_mut(&mut self) -> &mut T; }

/// Can lend a `T`.
pub interface AsRef[T] { fn as_ref(&self) -> &T; }

/// Can lend a `T` to be changed.
pub interface AsMut[T] { fn as_mut(&mut self) -> &mut T; }

/// A value that remembers whether it has been changed since it was lent.
pub enum Cow[T] { Borrowed(value: T), Owned(value: T) }

/// Names a type, and holds nothing.
pub type PhantomData[T] = {}

/// A value that may not have been written yet.
pub type MaybeUninit[T] = { data: Option[T]; initialized: Bool; }

/// Panics with `message` if `condition` holds.
pub fn panic_if(condition: Bool, message: Str)
  ensures: !condition
{
  if condition { panic(message); }
}

/// The character with this code point, or U+FFFD if there is none.
pub fn to_char(code: Int) -> Char
  ensures: result as Int == code || result == '\u{fffd}'
{
  code as Char
}

/// Reads exactly `true` or `false`.
pub fn to_bool_from_str(text: Str) -> Result[Bool, Str]
  ensures: result is Ok(flag) => flag.to_str() == text
{
  if text == "true" || text == "false" { Ok(text == "true") } else { Err("invalid boolean string") }
}

/// 1 or 0.
pub fn bool_to_int(flag: Bool) -> Int
  ensures: (result == 1) == flag && (result == 0) != flag
{
  flag as Int
}

/// Whether the number is not 0.
pub fn int_to_bool(number: Int) -> Bool
  ensures: result == (number.count_ones() > 0)
{
  number != 0
}

/// Whether no element is less than the one before it.
pub fn is_sorted[T](items: Slice[T]) -> Bool
  ensures: items.len() < 2 => result
{
  items.is_sorted()
}

/// Whether some element equals `value`.
pub fn contains[T](items: Slice[T], value: T) -> Bool
  ensures: result => !items.is_empty()
{
  items.contains(&value)
}

/// Whether every element passes `test`.
pub fn all[T](items: Slice[T], test: impl fn(T) -> Bool) -> Bool
  ensures: items.is_empty() => result
{
  items.all(test)
}

/// Whether no element passes `test`.
pub fn none[T](items: Slice[T], test: impl fn(T) -> Bool) -> Bool
  ensures: items.is_empty() => result
{
  items.none(test)
}

/// The number of elements.
pub fn slice_len[T](items: Slice[T]) -> Int
  ensures: result >= 0
{
  items.len()
}

/// Whether there are no elements.
pub fn slice_is_empty[T](items: Slice[T]) -> Bool
  ensures: result == items.first_ref().is_none()
{
  items.is_empty()
}

/// A vector of copies of the elements.
pub fn slice_to_vec[T](items: Slice[T]) -> Vec[T]
  ensures: result.len() == items.len()
{
  items.to_vec()
}

/// A copy of the first element.
pub fn slice_first[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.first()
}

/// A copy of the element at `index`.
pub fn slice_get[T](items: Slice[T], index: Int) -> Option[T]
  ensures: result.is_some() == (index >= 0 && index < items.len())
{
  items.get(index)
}

/// The sum.
pub fn sum_slice(numbers: Slice[Int]) -> Int
  ensures: numbers.is_empty() => result == 0
{
  numbers.iter().sum()
}

/// A copy of the least element.
pub fn min_slice[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().min()
}

/// A copy of the greatest element.
pub fn max_slice[T](items: Slice[T]) -> Option[T]
  ensures: result.is_none() == items.is_empty()
{
  items.iter().max()
}

/// Whether there is a value.
pub fn option_is_some[T](option: &Option[T]) -> Bool
  ensures: result != option.is_none()
{
  option.is_some()
}

/// Whether the value is missing.
pub fn option_is_none[T](option: &Option[T]) -> Bool
  ensures: result != option.is_some()
{
  option.is_none()
}

/// Whether this is a success.
pub fn result_is_ok[T, E](outcome: &Result[T, E]) -> Bool
  ensures: result != outcome.is_err()
{
  outcome.is_ok()
}

/// Whether this is a failure.
pub fn result_is_err[T, E](outcome: &Result[T, E]) -> Bool
  ensures: result != outcome.is_ok()
{
  outcome.is_err()
}

/// The value, or else `fallback`.
pub fn result_unwrap_or[T, E](outcome: Result[T, E], fallback: T) -> T
  ensures: Sample.of(&result) == outcome.sample()@pre.unwrap_or(Sample.of(&fallback)@pre)
{
  outcome.unwrap_or(fallback)
}

/// Whether the value is as it was lent.
pub fn Cow[T].is_borrowed(&self) -> Bool
  ensures: result != self.is_owned()
{
  self is Cow.Borrowed(_)
}

/// Whether the value is this holder's own.
pub fn Cow[T].is_owned(&self) -> Bool
  ensures: result != self.is_borrowed()
{
  self is Cow.Owned(_)
}

/// Borrows the value.
pub fn Cow[T].borrow(&self) -> &T
  ensures: self is Cow.Borrowed(value) | Cow.Owned(value)
    && Sample.of(result) == Sample.of[T](&value)
{
  match self { Cow.Borrowed(value) => &value, Cow.Owned(value) => &value }
}

/// A copy of the value.
pub fn Cow[T].into_owned(&self) -> T
  ensures: Sample.of(&result) == Sample.of(self.borrow())
{
  @copy(*self.borrow())
}

/// Makes the value this holder's own, and borrows it to change it.
pub fn Cow[T].to_mut(&mut self) -> &mut T
  ensures: Sample.of(&*result) == Sample.of(self.borrow())@pre
{
  if self.is_borrowed() { *self = Cow.Owned(self.into_owned()); }
  match self { Cow.Borrowed(value) => &mut value, Cow.Owned(value) => &mut value }
}

/// Nothing written yet.
pub fn MaybeUninit[T].uninit() -> MaybeUninit[T]
  ensures: !result.initialized && result.data.is_none()
{
  MaybeUninit[T]{ data: None, initialized: false }
}

/// Written already.
pub fn MaybeUninit[T].new(value: T) -> MaybeUninit[T]
  ensures: result.initialized && result.data.is_some()
{
  MaybeUninit[T]{ data: Some(value), initialized: true }
}

/// Writes the value.
pub fn MaybeUninit[T].write(&mut self, value: T)
  ensures: self.initialized && self.data.is_some()
{
  *self = MaybeUninit[T].new(value);
}

/// The value. Panics if none was written.
#[consumes]
pub fn MaybeUninit[T].assume_init(self) -> T
  ensures: self.data.is_some()@pre
{
  self.data.expect("the value was never written")
}

/// The same as `+`.
pub fn Number.add(&self, other: &Self) -> Self
  ensures: *other == 0 as Self => result == *self || *self != *self
{
  *self + *other
}

/// The same as `-`.
pub fn Number.sub(&self, other: &Self) -> Self
  ensures: *other == 0 as Self => result == *self || *self != *self
{
  *self - *other
}

/// The same as `*`.
pub fn Number.mul(&self, other: &Self) -> Self
  ensures: *other == 1 as Self => result == *self || *self != *self
{
  *self * *other
}

/// The same as `/`.
pub fn Number.div(&self, other: &Self) -> Self
  ensures: *other == 1 as Self => result == *self || *self != *self
{
  *self / *other
}

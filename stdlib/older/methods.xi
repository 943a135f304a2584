// Older spellings of the prelude's methods.
module xiom.older.methods

use xiom.iter;
use xiom.methods;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// The same as `len`.
pub fn Str.byte_len(&self) -> Int
  ensures: result == self.as_bytes().len()
{
  self.len()
}

/// The same as `slice`.
pub fn Str.substr(&self, start: Int, end: Int) -> Str
  ensures: self.contains(result)
{
  self.slice(start, end)
}

/// The same as `to_lowercase`.
pub fn Str.to_lower(&self) -> Str
  ensures: result.len() == self.len() && result.chars().all(|letter| !letter.is_uppercase())
{
  self.to_lowercase()
}

/// The same as `to_uppercase`.
pub fn Str.to_upper(&self) -> Str
  ensures: result.len() == self.len() && result.chars().all(|letter| !letter.is_lowercase())
{
  self.to_uppercase()
}

/// The string itself.
pub fn Str.to_owned(&self) -> Str
  ensures: result == *self
{
  self.clone()
}

/// The string itself.
pub fn Str.as_str(&self) -> Str
  ensures: result == *self
{
  self.clone()
}

/// The string itself.
pub fn Str.as_ref(&self) -> &Str
  ensures: *result == *self
{
  self
}

/// The same as `terminated`.
pub fn Str.to_c_str(&self) -> Str
  ensures: result == *self
{
  self.terminated()
}

/// The same as `from_cstring`.
#[unsafe_direct]
pub unchecked fn Str.from_c_str(bytes: *UInt8) -> Str
  ensures: !result.contains("\0")
{
  unsafe { Str.from_cstring(bytes) }
}

/// The text of `value`.
pub fn Str.from[T](value: T) -> Str
  ensures: Sample.of(&value)@pre.may_become(Sample.of(&result))
{
  value.to_str()
}

/// `value`, converted as by `as`.
pub fn Number.from[T](value: T) -> Self
  ensures: Sample.of(&value)@pre.may_become(Sample.of(&result))
{
  value as Self
}

/// The character with this code point.
pub fn Char.from(code: Int) -> Char
  ensures: result as Int == code || result == '\u{fffd}'
{
  code as Char
}

/// The number as text, or converted as by `as`.
pub fn Number.into[T](&self) -> T
  ensures: Sample.of(self).may_become(Sample.of(&result))
{
  convert_to[Self, T](*self)
}

/// The flag as text or as a number.
pub fn Bool.into[T](&self) -> T
  ensures: Sample.of(self).may_become(Sample.of(&result))
{
  convert_to[Bool, T](*self)
}

/// The character as text or as its code point.
pub fn Char.into[T](&self) -> T
  ensures: Sample.of(self).may_become(Sample.of(&result))
{
  convert_to[Char, T](*self)
}

fn convert_to[S, T](value: S) -> T { if @is_same(T, Str) { value.to_str() } else { value as T } }

/// The same as `deref`.
pub fn Box[T].get(&self) -> &T
  ensures: self.contents != null
{
  self.deref()
}

/// The same as `deref`.
pub fn Box[T].as_ref(&self) -> &T
  ensures: self.contents != null
{
  self.deref()
}

/// The same as `deref_mut`.
pub fn Box[T].as_mut(&mut self) -> &mut T
  ensures: self.contents@pre != null
{
  self.deref_mut()
}

/// The address of the contents.
#[unsafe_direct]
pub fn Box[T].as_ptr(&self) -> *T
  ensures: result != null
{
  unsafe { self.contents }
}

/// The address of the contents.
#[unsafe_direct]
pub fn Box[T].as_mut_ptr(&mut self) -> *T
  ensures: result != null
{
  unsafe { self.contents }
}

/// The same as `len`.
pub fn Map[K, V].count(&self) -> Int
  ensures: result >= 0 && result <= self.capacity()
{
  self.len()
}

/// Copies of the entries, in order.
pub fn Map[K, V].entries(&self) -> Vec[(K, V)]
  ensures: result.len() == self.len()
{
  self.iter().collect()
}

/// The same as `capacity`.
pub fn Vec[T].cap(&self) -> Int
  ensures: result >= self.len()
{
  self.capacity()
}

/// The same as `capacity`.
pub fn Map[K, V].cap(&self) -> Int
  ensures: result >= self.len()
{
  self.capacity()
}

/// The same as `to_vec`.
pub fn Set[T].entries(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.to_vec()
}

/// The same as `to_vec`.
pub fn Set[T].items(&self) -> Vec[T]
  ensures: result.len() == self.len()
{
  self.to_vec()
}

/// The same as `to_str`.
pub fn Number.to_string(&self) -> Str
  ensures: !result.is_empty()
{
  self.to_str()
}

/// The same as `!=`.
pub fn Number.ne(&self, other: Self) -> Bool
  ensures: result != (*self == other)
{
  *self != other
}

/// The same as `<`.
pub fn Number.lt(&self, other: Self) -> Bool
  ensures: result => other > *self
{
  *self < other
}

/// The same as `<=`.
pub fn Number.le(&self, other: Self) -> Bool
  ensures: result == (*self < other || *self == other)
{
  *self <= other
}

/// The same as `>`.
pub fn Number.gt(&self, other: Self) -> Bool
  ensures: result => other < *self
{
  *self > other
}

/// The same as `>=`.
pub fn Number.ge(&self, other: Self) -> Bool
  ensures: result == (*self > other || *self == other)
{
  *self >= other
}

/// The same as `to_str`.
pub fn Bool.to_string(&self) -> Str
  ensures: (result == "true") == *self
{
  self.to_str()
}

/// The same as `!=`.
pub fn Bool.ne(&self, other: Bool) -> Bool
  ensures: result != (*self == other)
{
  *self != other
}

/// The same as `<`.
pub fn Bool.lt(&self, other: Bool) -> Bool
  ensures: result == (self.compare(&other) < 0)
{
  *self < other
}

/// The same as `<=`.
pub fn Bool.le(&self, other: Bool) -> Bool
  ensures: result == (self.compare(&other) <= 0)
{
  *self <= other
}

/// The same as `>`.
pub fn Bool.gt(&self, other: Bool) -> Bool
  ensures: result == (self.compare(&other) > 0)
{
  *self > other
}

/// The same as `>=`.
pub fn Bool.ge(&self, other: Bool) -> Bool
  ensures: result == (self.compare(&other) >= 0)
{
  *self >= other
}

/// The same as `to_str`.
pub fn Char.to_string(&self) -> Str
  ensures: result.len() == self.len_utf8()
{
  self.to_str()
}

/// The same as `!=`.
pub fn Char.ne(&self, other: Char) -> Bool
  ensures: result != (*self == other)
{
  *self != other
}

/// The same as `<`.
pub fn Char.lt(&self, other: Char) -> Bool
  ensures: result == (self.compare(&other) < 0)
{
  *self < other
}

/// The same as `<=`.
pub fn Char.le(&self, other: Char) -> Bool
  ensures: result == (self.compare(&other) <= 0)
{
  *self <= other
}

/// The same as `>`.
pub fn Char.gt(&self, other: Char) -> Bool
  ensures: result == (self.compare(&other) > 0)
{
  *self > other
}

/// The same as `>=`.
pub fn Char.ge(&self, other: Char) -> Bool
  ensures: result == (self.compare(&other) >= 0)
{
  *self >= other
}

/// The same as `to_str`.
pub fn Str.to_string(&self) -> Str
  ensures: result == *self
{
  self.to_str()
}

/// The same as `!=`.
pub fn Str.ne(&self, other: Str) -> Bool
  ensures: result != (*self == other)
{
  *self != other
}

/// The same as `<`.
pub fn Str.lt(&self, other: Str) -> Bool
  ensures: result == (self.compare(&other) < 0)
{
  *self < other
}

/// The same as `<=`.
pub fn Str.le(&self, other: Str) -> Bool
  ensures: result == (self.compare(&other) <= 0)
{
  *self <= other
}

/// The same as `>`.
pub fn Str.gt(&self, other: Str) -> Bool
  ensures: result == (self.compare(&other) > 0)
{
  *self > other
}

/// The same as `>=`.
pub fn Str.ge(&self, other: Str) -> Bool
  ensures: result == (self.compare(&other) >= 0)
{
  *self >= other
}

/// The same as `is_alphabetic`.
pub fn Char.is_ascii_alphabetic(&self) -> Bool
  ensures: result == (self.to_lowercase() != self.to_uppercase())
{
  self.is_alphabetic()
}

/// The same as `is_alphanumeric`.
pub fn Char.is_ascii_alphanumeric(&self) -> Bool
  ensures: result == self.to_digit(36).is_some()
{
  self.is_alphanumeric()
}

/// The same as `is_whitespace`.
pub fn Char.is_ascii_whitespace(&self) -> Bool
  ensures: result => *self <= ' '
{
  self.is_whitespace()
}

/// The same as `is_lowercase`.
pub fn Char.is_ascii_lowercase(&self) -> Bool
  ensures: result == (self.to_uppercase() != *self)
{
  self.is_lowercase()
}

/// The same as `is_uppercase`.
pub fn Char.is_ascii_uppercase(&self) -> Bool
  ensures: result == (self.to_lowercase() != *self)
{
  self.is_uppercase()
}

/// The same as `is_punctuation`.
pub fn Char.is_ascii_punctuation(&self) -> Bool
  ensures: result => self.is_ascii() && !self.is_whitespace() && self.to_digit(36).is_none()
{
  self.is_punctuation()
}

/// The same as `is_control`.
pub fn Char.is_ascii_control(&self) -> Bool
  ensures: result => self.is_ascii() && !self.is_ascii_graphic()
{
  self.is_control()
}

/// The same as `to_lowercase`.
pub fn Char.to_ascii_lowercase(&self) -> Char
  ensures: !result.is_uppercase() && (result == *self || self.is_uppercase())
{
  self.to_lowercase()
}

/// The same as `to_lowercase`.
pub fn Str.to_ascii_lowercase(&self) -> Str
  ensures: result.len() == self.len() && result.chars().all(|letter| !letter.is_uppercase())
{
  self.to_lowercase()
}

/// The same as `to_uppercase`.
pub fn Char.to_ascii_uppercase(&self) -> Char
  ensures: !result.is_lowercase() && (result == *self || self.is_lowercase())
{
  self.to_uppercase()
}

/// The same as `to_uppercase`.
pub fn Str.to_ascii_uppercase(&self) -> Str
  ensures: result.len() == self.len() && result.chars().all(|letter| !letter.is_lowercase())
{
  self.to_uppercase()
}

// More methods of `Option` and `Result`.
module xiom.methods.options

use xiom.prelude.places;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Borrows the value, if there is one.
pub fn Option[T].as_ref(&self) -> Option[&T]
  ensures: result.is_some() == self.is_some()@pre
{
  match self { Some(value) => Some(&value), None => None }
}

/// Borrows the value, if there is one, to change it.
pub fn Option[T].as_mut(&mut self) -> Option[&mut T]
  ensures: result.is_some() == self.is_some()@pre
{
  match self { Some(value) => Some(&mut value), None => None }
}

/// Puts in `value`, and gives back what was there.
pub fn Option[T].replace(&mut self, value: T) -> Option[T]
  ensures: self.is_some()
{
  places.replace(self, Some(value))
}

/// The value, or else its type's `default()`.
#[consumes]
pub fn Option[T].unwrap_or_default(self) -> T
  ensures: if self.sample()@pre is Some(held) {
    Sample.of(&result) == held
  } else {
    Sample.of(&result).may_be_zero()
  }
{
  match self { Some(value) => value, None => T.default() }
}

/// The value as `Ok`, or else `Err` of what `error` makes.
#[consumes]
pub fn Option[T].ok_or_else[E](self, error: impl fn() -> E) -> Result[T, E]
  ensures: result.is_ok() == self.is_some()@pre
{
  match self { Some(value) => Ok(value), None => Err(error()) }
}

/// Both values, if there are both.
#[consumes]
pub fn Option[T].zip[U](self, other: Option[U]) -> Option[(T, U)]
  ensures: result.is_some() == (self.is_some() && other.is_some())@pre
{
  Some((self?, other?))
}

/// `None`.
pub fn Option[T].default() -> Option[T]
  ensures: result.is_none()
{
  None
}

/// Such as `Some(5)` or `None`.
pub fn Option[T].to_str(&self) -> Str
  ensures: result.starts_with("Some(") == self.is_some()
{
  match self { Some(value) => "Some(" + value.to_str() + ")", None => "None" }
}

/// Whether this is a success whose value passes `test`.
pub fn Result[T, E].is_ok_and(&self, test: impl fn(&T) -> Bool) -> Bool
  ensures: result => self.is_ok()
{
  self is Ok(value) && test(&value)
}

/// Whether this is a failure whose error passes `test`.
pub fn Result[T, E].is_err_and(&self, test: impl fn(&E) -> Bool) -> Bool
  ensures: result => self.is_err()
{
  self is Err(error) && test(&error)
}

/// Goes on with `step` after a failure.
#[consumes]
pub fn Result[T, E].or_else[F](self, step: impl fn(E) -> Result[T, F]) -> Result[T, F]
  ensures: self.is_ok()@pre => result.is_ok()
{
  match self { Ok(value) => Ok(value), Err(error) => step(error) }
}

/// The value, or else its type's `default()`.
#[consumes]
pub fn Result[T, E].unwrap_or_default(self) -> T
  ensures: if self.sample()@pre is Some(held) {
    Sample.of(&result) == held
  } else {
    Sample.of(&result).may_be_zero()
  }
{
  self.ok().unwrap_or_default()
}

/// The error. Panics with `message` on a success.
#[consumes]
pub fn Result[T, E].expect_err(self, message: Str) -> E
  ensures: self.is_err()@pre
{
  self.err().expect(message)
}

/// Such as `Ok(5)` or `Err(empty)`.
pub fn Result[T, E].to_str(&self) -> Str
  ensures: result.starts_with("Ok(") == self.is_ok()
{
  match self {
    Ok(value) => "Ok(" + value.to_str() + ")",
    Err(error) => "Err(" + error.to_str() + ")",
  }
}

/// This option if it has a value, or else `other`.
#[consumes]
pub fn Option[T].or(self, other: Option[T]) -> Option[T]
  ensures: result.is_some() == (self.is_some() || other.is_some())@pre
{
  if self.is_some() { self } else { other }
}

/// `other` if this option has a value.
pub fn Option[T].and[U](&self, other: Option[U]) -> Option[U]
  ensures: result.is_some() == (self.is_some() && other.is_some())@pre
{
  if self.is_some() { other } else { None }
}

/// Whether there is no value, or it passes `test`.
pub fn Option[T].is_none_or(&self, test: impl fn(&T) -> Bool) -> Bool
  ensures: self.is_none() => result
{
  !self.is_some_and(|value| !test(value))
}

/// This result if it is a success, or else `other`.
#[consumes]
pub fn Result[T, E].or[F](self, other: Result[T, F]) -> Result[T, F]
  ensures: result.is_ok() == (self.is_ok() || other.is_ok())@pre
{
  match self { Ok(value) => Ok(value), Err(_) => other }
}

/// The value, converted, or else `fallback`.
#[consumes]
pub fn Result[T, E].map_or[U](self, fallback: U, convert: impl fn(T) -> U) -> U
  ensures: self.is_err()@pre => Sample.of(&result) == Sample.of(&fallback)@pre
{
  self.ok().map_or(fallback, convert)
}

/// The value, converted, or else what `fallback` makes.
#[consumes]
pub fn Option[T].map_or_else[U](self, fallback: impl fn() -> U, convert: impl fn(T) -> U) -> U
  ensures: self.is_none()@pre => @if_inert(Sample.of(&result) == Sample.of(&fallback()))
  ensures: @is_plain(T)
    => @if_inert(self is Some(value) => Sample.of(&result) == Sample.of(&convert(value)))
{
  match self { Some(value) => convert(value), None => fallback() }
}

/// The value or the error, converted.
#[consumes]
pub fn Result[T, E].map_or_else[U](self, fallback: impl fn(E) -> U, convert: impl fn(T) -> U) -> U
  ensures: @is_plain(Self)
    => @if_inert(self is Err(error) => Sample.of(&result) == Sample.of(&fallback(error)))
  ensures: @is_plain(Self)
    => @if_inert(self is Ok(value) => Sample.of(&result) == Sample.of(&convert(value)))
{
  match self { Ok(value) => convert(value), Err(error) => fallback(error) }
}

/// Whichever has a value, if just one does.
#[consumes]
pub fn Option[T].xor(self, other: Option[T]) -> Option[T]
  ensures: result.is_some() == (self.is_some() != other.is_some())@pre
{
  if self.is_some() == other.is_some() { None } else { self.or(other) }
}

/// Sets the value, and borrows it.
pub fn Option[T].insert(&mut self, value: T) -> &mut T
  ensures: Sample.of(&*result) == Sample.of(&value)@pre
{
  *self = Some(value);
  self.as_mut().unwrap()
}

/// Borrows the value, which is first set to `value` if there is none.
pub fn Option[T].get_or_insert(&mut self, value: T) -> &mut T
  ensures: Sample.of(&*result) == self.sample()@pre.unwrap_or(Sample.of(&value)@pre)
{
  if self.is_none() { *self = Some(value); }
  self.as_mut().unwrap()
}

/// Like `get_or_insert`, with a value that `make` gives only if it is needed.
pub fn Option[T].get_or_insert_with(&mut self, make: impl fn() -> T) -> &mut T
  ensures: self.sample()@pre is Some(held) => Sample.of(&*result) == held
{
  if self.is_none() { *self = Some(make()); }
  self.as_mut().unwrap()
}

/// The option inside this one.
#[consumes]
pub fn Option[T].flatten(self) -> T
  ensures: self.is_none()@pre => result.is_none()
{
  self?
}

/// The same option, since `get` and its like give copies already.
#[consumes]
pub fn Option[T].cloned(self) -> Option[T]
  ensures: result.is_some() == self.is_some()@pre
{
  self
}

/// The same as `cloned`.
#[consumes]
pub fn Option[T].copied(self) -> Option[T]
  ensures: result.is_some() == self.is_some()@pre
{
  self
}

/// Borrows the value or the error.
pub fn Result[T, E].as_ref(&self) -> Result[&T, &E]
  ensures: result.is_ok() == self.is_ok()
{
  match self { Ok(value) => Ok(&value), Err(error) => Err(&error) }
}

/// Borrows the value or the error, to change it.
pub fn Result[T, E].as_mut(&mut self) -> Result[&mut T, &mut E]
  ensures: result.is_ok() == self.is_ok()@pre
{
  match self { Ok(value) => Ok(&mut value), Err(error) => Err(&mut error) }
}

/// `other` after a success.
#[consumes]
pub fn Result[T, E].and[U](self, other: Result[U, E]) -> Result[U, E]
  ensures: result.is_ok() == (self.is_ok() && other.is_ok())@pre
{
  match self { Ok(_) => other, Err(error) => Err(error) }
}

/// What `make` gives, if this is true.
pub fn Bool.then[T](&self, make: impl fn() -> T) -> Option[T]
  ensures: result.is_some() == *self
{
  if *self { Some(make()) } else { None }
}

/// `value`, if this is true.
pub fn Bool.then_some[T](&self, value: T) -> Option[T]
  ensures: result.is_some() == *self
{
  if *self { Some(value) } else { None }
}

// A value that may be missing, and an outcome that may be a failure.
module xiom.prelude.option

use xiom.prelude.places;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// A value that may be missing.
pub enum Option[T] { None, Some(T) }

/// A success with a `T`, or a failure with an `E`.
pub enum Result[T, E] { Ok(T), Err(E) }

/// Whether there is a value.
pub fn Option[T].is_some(&self) -> Bool
  ensures: result != self.is_none()
{
  self is Some(_)
}

/// Whether the value is missing.
pub fn Option[T].is_none(&self) -> Bool
  ensures: result != self.is_some()
{
  self is None
}

/// Whether there is a value, and it passes `test`.
pub fn Option[T].is_some_and(&self, test: impl fn(&T) -> Bool) -> Bool
  ensures: result => self.is_some()
{
  match self { Some(value) => test(&value), None => false }
}

/// The value. Panics if there is none.
#[consumes]
pub fn Option[T].unwrap(self) -> T
  ensures: self.is_some()@pre
{
  match self { Some(value) => value, None => panic("called unwrap on None") }
}

/// The value. Panics with `message` if there is none.
#[consumes]
pub fn Option[T].expect(self, message: Str) -> T
  ensures: self.is_some()@pre
{
  match self { Some(value) => value, None => panic(message) }
}

/// The value, or else `fallback`.
#[consumes]
pub fn Option[T].unwrap_or(self, fallback: T) -> T
  ensures: Sample.of(&result) == self.sample()@pre.unwrap_or(Sample.of(&fallback)@pre)
{
  match self { Some(value) => value, None => fallback }
}

/// The value, or else what `fallback` makes.
#[consumes]
pub fn Option[T].unwrap_or_else(self, fallback: impl fn() -> T) -> T
  ensures: self.sample()@pre is Some(held) => Sample.of(&result) == held
{
  match self { Some(value) => value, None => fallback() }
}

/// Converts the value, if there is one.
#[consumes]
pub fn Option[T].map[U](self, convert: impl fn(T) -> U) -> Option[U]
  ensures: result.is_some() == self.is_some()@pre
{
  match self { Some(value) => Some(convert(value)), None => None }
}

/// The converted value, or else `fallback`.
#[consumes]
pub fn Option[T].map_or[U](self, fallback: U, convert: impl fn(T) -> U) -> U
  ensures: self.is_none()@pre => Sample.of(&result) == Sample.of(&fallback)@pre
{
  match self { Some(value) => convert(value), None => fallback }
}

/// Goes on with `step`, if there is a value.
#[consumes]
pub fn Option[T].and_then[U](self, step: impl fn(T) -> Option[U]) -> Option[U]
  ensures: result.is_some() => self.is_some()@pre
{
  match self { Some(value) => step(value), None => None }
}

/// This option if it has a value, or else what `other` makes.
#[consumes]
pub fn Option[T].or_else(self, other: impl fn() -> Option[T]) -> Option[T]
  ensures: self.is_some()@pre => result.is_some()
{
  if self.is_some() { self } else { other() }
}

/// Keeps the value only if it passes `test`.
#[consumes]
pub fn Option[T].filter(self, test: impl fn(&T) -> Bool) -> Option[T]
  ensures: result.is_some() => self.is_some()@pre
{
  if self.is_some_and(test) { self } else { None }
}

/// The value as `Ok`, or else `Err(error)`.
#[consumes]
pub fn Option[T].ok_or[E](self, error: E) -> Result[T, E]
  ensures: result.is_ok() == self.is_some()@pre
{
  match self { Some(value) => Ok(value), None => Err(error) }
}

/// Moves the value out, and leaves `None`.
pub fn Option[T].take(&mut self) -> Option[T]
  ensures: self.is_none() && result.is_some() == self.is_some()@pre
{
  places.replace(self, None)
}

/// Whether this is a success.
pub fn Result[T, E].is_ok(&self) -> Bool
  ensures: result != self.is_err()
{
  self is Ok(_)
}

/// Whether this is a failure.
pub fn Result[T, E].is_err(&self) -> Bool
  ensures: result != self.is_ok()
{
  self is Err(_)
}

/// The value. Panics on a failure.
#[consumes]
pub fn Result[T, E].unwrap(self) -> T
  ensures: self.is_ok()@pre
{
  self.expect("called unwrap on Err")
}

/// The value. Panics with `message` on a failure, and adds the error if that is text.
#[consumes]
pub fn Result[T, E].expect(self, message: Str) -> T
  ensures: self.is_ok()@pre
{
  match self {
    Ok(value) => value,
    Err(error) => if @is_same(E, Str) { panic(message + ": " + error) } else { panic(message) },
  }
}

/// The error. Panics on a success.
#[consumes]
pub fn Result[T, E].unwrap_err(self) -> E
  ensures: self.is_err()@pre
{
  match self { Ok(_) => panic("called unwrap_err on Ok"), Err(error) => error }
}

/// The value, or else `fallback`.
#[consumes]
pub fn Result[T, E].unwrap_or(self, fallback: T) -> T
  ensures: Sample.of(&result) == self.sample()@pre.unwrap_or(Sample.of(&fallback)@pre)
{
  match self { Ok(value) => value, Err(_) => fallback }
}

/// The value, or else what `fallback` makes of the error.
#[consumes]
pub fn Result[T, E].unwrap_or_else(self, fallback: impl fn(E) -> T) -> T
  ensures: self.sample()@pre is Some(held) => Sample.of(&result) == held
{
  match self { Ok(value) => value, Err(error) => fallback(error) }
}

/// The value, if this is a success.
#[consumes]
pub fn Result[T, E].ok(self) -> Option[T]
  ensures: result.is_some() == self.is_ok()@pre
{
  match self { Ok(value) => Some(value), Err(_) => None }
}

/// The error, if this is a failure.
#[consumes]
pub fn Result[T, E].err(self) -> Option[E]
  ensures: result.is_some() == self.is_err()@pre
{
  match self { Ok(_) => None, Err(error) => Some(error) }
}

/// Converts the value of a success.
#[consumes]
pub fn Result[T, E].map[U](self, convert: impl fn(T) -> U) -> Result[U, E]
  ensures: result.is_ok() == self.is_ok()@pre
{
  match self { Ok(value) => Ok(convert(value)), Err(error) => Err(error) }
}

/// Converts the error of a failure.
#[consumes]
pub fn Result[T, E].map_err[F](self, convert: impl fn(E) -> F) -> Result[T, F]
  ensures: result.is_ok() == self.is_ok()@pre
{
  match self { Ok(value) => Ok(value), Err(error) => Err(convert(error)) }
}

/// Goes on with `step` after a success.
#[consumes]
pub fn Result[T, E].and_then[U](self, step: impl fn(T) -> Result[U, E]) -> Result[U, E]
  ensures: result.is_ok() => self.is_ok()@pre
{
  match self { Ok(value) => step(value), Err(error) => Err(error) }
}

// A vector that is used only at its end.
module xiom.collections.stack

/// Last in, first out.
pub type Stack[T] = { items: Vec[T]; }

/// An empty stack.
pub fn Stack[T].new() -> Stack[T]
  ensures: result.is_empty()
{
  Stack[T]{ items: Vec[T].new() }
}

/// Adds `value` on top.
pub fn Stack[T].push(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  self.items.push(value);
}

/// Removes the top element.
pub fn Stack[T].pop(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_some() == (self.len()@pre > 0)
{
  self.items.pop()
}

/// Borrows the top element.
pub fn Stack[T].peek_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.items.last_ref()
}

/// A copy of the top element.
#[lends]
pub fn Stack[T].peek(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.items.last()
}

/// The number of elements.
pub fn Stack[T].len(&self) -> Int
  ensures: result >= 0
{
  self.items.len()
}

/// Whether there are no elements.
pub fn Stack[T].is_empty(&self) -> Bool
  ensures: result == self.peek_ref().is_none()
{
  self.items.is_empty()
}

/// Removes every element.
pub fn Stack[T].clear(&mut self)
  ensures: self.is_empty()
{
  self.items.clear();
}

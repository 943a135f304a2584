// One value on the heap.
module xiom.prelude.boxed

use runtime.heap;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Owns one value on the heap.
#[opaque] #[owning] #[wrapper] #[non_null]
pub type Box[T] = { contents: *T; }

/// Moves `value` to the heap.
#[unsafe_direct] #[inline]
pub fn Box[T].new(value: T) -> Box[T]
  ensures: result.contents != null
{
  unsafe {
    let contents = heap.allocate(sizeof[T]()) as *T;
    @ptr_write(contents, value);
    Box[T]{ contents: contents }
  }
}

/// A box with the zero of its type.
pub fn Box[T].default() -> Box[T]
  ensures: result.contents != null
{
  var zero: T;
  Box[T].new(zero)
}

/// Borrows the contents.
#[unsafe_direct] #[inline]
pub fn Box[T].deref(&self) -> &T
  ensures: self.contents != null
{
  unsafe { &*self.contents }
}

/// Borrows the contents, to change them.
#[unsafe_direct] #[inline]
pub fn Box[T].deref_mut(&mut self) -> &mut T
  ensures: self.contents@pre != null
{
  unsafe { &mut *self.contents }
}

/// A new box with a copy of the contents. A long list cannot overflow the stack.
#[unsafe_direct]
pub fn Box[T].clone(&self) -> Box[T]
  ensures: result.contents != self.contents || sizeof[T]() == 0
{
  unsafe {
    var copy = Box[T]{ contents: self.contents };
    var link = &mut copy as *Box[T];
    while link != null {
      let original = (*link).contents;
      let contents = heap.allocate(sizeof[T]()) as *T;
      (*link).contents = contents;
      link = @clone_head(contents, original, Box[T]);
    }
    copy
  }
}

fn Box[T].clone_each(&self) -> Box[T] { Box[T].new((*self.deref()).clone()) }

/// Whether the contents are equal.
#[unsafe_direct]
pub fn Box[T].eq(&self, other: &Box[T]) -> Bool
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == (order == 0)
{
  unsafe { *self.contents == *other.contents }
}

/// Orders boxes by their contents.
pub fn Box[T].compare(&self, other: &Box[T]) -> Int
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == order
{
  self.deref().compare(other.deref())
}

/// The hash of the contents.
pub fn Box[T].hash(&self) -> UInt64
  ensures: Sample.of(self.deref()) != Sample.Hidden => result == self.deref().hash() as UInt64
{
  self.deref().hash() as UInt64
}

/// Follows a chain of boxes in a loop, so that a long list cannot overflow the stack.
#[unsafe_direct]
fn Box[T].drop(&mut self) {
  unsafe {
    var contents = self.contents;
    while contents as *UInt8 != null {
      var tail = @zeroed(Box[T]);
      let size = @size_of_value(contents);
      @drop_head(contents, &mut tail as *Box[T]);
      heap.deallocate(contents as *UInt8, size);
      contents = tail.contents;
      @forget(tail);
    }
  }
}

/// Frees the storage, after the compiler has moved the contents out.
#[unsafe_direct] #[inline]
fn Box[T].release(&mut self) {
  unsafe { heap.deallocate(self.contents as *UInt8, sizeof[T]()); }
  self.contents = null;
}

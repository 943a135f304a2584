// A value that threads own together.
module xiom.sync.arc

use runtime.count;
use runtime.heap;

#[cfg(heap_check)] use runtime.threads;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

type Shared[T] = { strong: Int; value: T; }

/// A counted handle to a value on the heap, which is dropped with the last handle.
#[opaque] #[owning] #[shared] #[wrapper] #[non_null]
pub type Arc[T] = { inner: *Shared[T]; }

/// Moves `value` to the heap.
#[unsafe_direct]
pub fn Arc[T].new(value: T) -> Arc[T]
  ensures: result.strong_count() == 1
{
  unsafe {
    let inner = heap.allocate_main(sizeof[Shared[T]]()) as *Shared[T];
    @ptr_write(inner, Shared[T]{ strong: 1, value: value });
    Arc[T]{ inner: inner }
  }
}

/// A handle to the zero of its type.
pub fn Arc[T].default() -> Arc[T]
  ensures: result.strong_count() == 1
{
  var zero: T;
  Arc[T].new(zero)
}

/// Another handle to the same value.
#[unsafe_direct]
pub fn Arc[T].clone(&self) -> Arc[T]
  ensures: result.ptr_eq(self)
{
  unsafe { count.retain(self.inner as *Int); }
  Arc[T]{ inner: self.inner }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn Arc[T].deref(&self) -> &T
  ensures: self.strong_count() >= 1
{
  unsafe { &(*self.inner).value }
}

/// The same as `deref`.
pub fn Arc[T].as_ref(&self) -> &T
  ensures: self.strong_count() >= 1
{
  self.deref()
}

/// A copy of the value.
#[lends]
pub fn Arc[T].get(&self) -> T
  ensures: self.strong_count() >= 1
{
  @copy(*self.deref())
}

/// The value, if this is its only handle. Otherwise the handle comes back.
#[unsafe_direct] #[consumes]
pub fn Arc[T].try_unwrap(self) -> Result[T, Arc[T]]
  ensures: self.strong_count()@pre == 1 => result.is_ok()
{
  if self.strong_count() > 1 { return Err(self); }
  let shared = self.inner;
  @forget(self);
  unsafe {
    let value = @ptr_read(&mut (*shared).value as *T);
    heap.deallocate(shared as *UInt8, sizeof[Shared[T]]());
    Ok(value)
  }
}

/// The value's address, which stays the same while any handle lives.
#[unsafe_direct] #[inline]
pub fn Arc[T].as_ptr(&self) -> *T
  ensures: result != null
{
  unsafe { &mut (*self.inner).value as *T }
}

/// How many handles there are.
#[unsafe_direct]
pub fn Arc[T].strong_count(&self) -> Int
  ensures: result >= 1
{
  unsafe { @atomic_load(self.inner as *Int) }
}

/// Whether the two are handles to one value.
#[unsafe_direct]
pub fn Arc[T].ptr_eq[U](&self, other: &Arc[U]) -> Bool
  ensures: result && threads.is_alone() => self.strong_count() == other.strong_count()
{
  unsafe { self.inner as Int == other.inner as Int }
}

/// Whether the values are equal.
pub fn Arc[T].eq(&self, other: &Arc[T]) -> Bool
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == (order == 0)
{
  *self.deref() == *other.deref()
}

/// Orders handles by their values.
pub fn Arc[T].compare(&self, other: &Arc[T]) -> Int
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == order
{
  self.deref().compare(other.deref())
}

/// The value's hash.
pub fn Arc[T].hash(&self) -> UInt64
  ensures: Sample.of(self.deref()) != Sample.Hidden => result == self.deref().hash() as UInt64
{
  self.deref().hash() as UInt64
}

/// Follows a chain of last handles in a loop, so that a long list cannot overflow the stack.
#[unsafe_direct]
fn Arc[T].drop(&mut self) {
  unsafe {
    var shared = self.inner;
    while shared != null && count.release(shared as *Int) {
      var tail = @zeroed(Arc[T]);
      @drop_head(&mut (*shared).value as *T, &mut tail as *Arc[T]);
      heap.deallocate(shared as *UInt8, sizeof[Shared[T]]());
      shared = tail.inner;
      @forget(tail);
    }
  }
}

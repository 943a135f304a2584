// A value with several owners on one thread.
module xiom.rc

use runtime.heap;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// `weak` has one more while the value lives, so that dropping it cannot free the block early.
type Shared[T] = { strong: Int; weak: Int; value: T; }

/// A counted handle to a value on the heap, which is dropped with the last handle.
#[opaque] #[owning] #[shared] #[wrapper] #[non_null] #[thread_bound]
pub type Rc[T] = { inner: *Shared[T]; }

/// A handle that does not keep the value alive.
#[opaque] #[owning] #[shared] #[thread_bound]
pub type Weak[T] = { inner: *Shared[T]; }

/// Moves `value` to the heap.
#[unsafe_direct]
pub fn Rc[T].new(value: T) -> Rc[T]
  ensures: result.strong_count() == 1 && result.weak_count() == 0
{
  unsafe {
    let inner = heap.allocate_main(sizeof[Shared[T]]()) as *Shared[T];
    @ptr_write(inner, Shared[T]{ strong: 1, weak: 1, value: value });
    Rc[T]{ inner: inner }
  }
}

/// A handle to the zero of its type.
pub fn Rc[T].default() -> Rc[T]
  ensures: result.strong_count() == 1 && result.weak_count() == 0
{
  var zero: T;
  Rc[T].new(zero)
}

/// Another handle to the same value.
#[unsafe_direct] #[inline]
pub fn Rc[T].clone(&self) -> Rc[T]
  ensures: self.strong_count() == self.strong_count()@pre + 1
{
  unsafe { (*self.inner).strong += 1; }
  Rc[T]{ inner: self.inner }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn Rc[T].deref(&self) -> &T
  ensures: self.strong_count() >= 1
{
  unsafe { &(*self.inner).value }
}

/// The same as `deref`.
pub fn Rc[T].as_ref(&self) -> &T
  ensures: self.strong_count() >= 1
{
  self.deref()
}

/// A copy of the value.
#[lends]
pub fn Rc[T].get(&self) -> T
  ensures: self.strong_count() >= 1
{
  @copy(*self.deref())
}

/// The same as `get`.
pub fn Rc[T].unwrap_or_clone(&self) -> T
  ensures: self.strong_count() >= 1
{
  self.get()
}

/// The value, if this is its only handle. Otherwise the handle comes back.
#[unsafe_direct] #[consumes]
pub fn Rc[T].try_unwrap(self) -> Result[T, Rc[T]]
  ensures: result.is_ok() == (self.strong_count()@pre == 1)
{
  if self.strong_count() > 1 { return Err(self); }
  let shared = self.inner;
  @forget(self);
  unsafe {
    (*shared).strong = 0;
    let value = @ptr_read(&mut (*shared).value as *T);
    release_weak(shared);
    Ok(value)
  }
}

/// The value's address, which stays the same while any handle lives.
#[unsafe_direct] #[inline]
pub fn Rc[T].as_ptr(&self) -> *T
  ensures: result != null
{
  unsafe { &mut (*self.inner).value as *T }
}

/// How many `Rc` handles there are.
#[unsafe_direct]
pub fn Rc[T].strong_count(&self) -> Int
  ensures: result >= 1
{
  unsafe { (*self.inner).strong }
}

/// How many `Weak` handles there are.
#[unsafe_direct]
pub fn Rc[T].weak_count(&self) -> Int
  ensures: result >= 0
{
  unsafe { (*self.inner).weak - 1 }
}

/// Whether the two are handles to one value.
#[unsafe_direct]
pub fn Rc[T].ptr_eq[U](&self, other: &Rc[U]) -> Bool
  ensures: result => self.strong_count() == other.strong_count()
{
  unsafe { self.inner as Int == other.inner as Int }
}

/// A handle that does not keep the value alive.
#[unsafe_direct]
pub fn Rc[T].downgrade(&self) -> Weak[T]
  ensures: result.inner == self.inner
{
  unsafe { (*self.inner).weak += 1; }
  Weak[T]{ inner: self.inner }
}

/// Whether the values are equal.
pub fn Rc[T].eq(&self, other: &Rc[T]) -> Bool
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == (order == 0)
{
  *self.deref() == *other.deref()
}

/// Orders handles by their values.
pub fn Rc[T].compare(&self, other: &Rc[T]) -> Int
  ensures: Sample.order_of(self.deref(), other.deref()) is Some(order) => result == order
{
  self.deref().compare(other.deref())
}

/// The value's hash.
pub fn Rc[T].hash(&self) -> UInt64
  ensures: Sample.of(self.deref()) != Sample.Hidden => result == self.deref().hash() as UInt64
{
  self.deref().hash() as UInt64
}

/// Follows a chain of last handles in a loop, so that a long list cannot overflow the stack.
#[unsafe_direct]
fn Rc[T].drop(&mut self) {
  unsafe {
    var shared = self.inner;
    while shared != null {
      (*shared).strong -= 1;
      if (*shared).strong > 0 { return; }
      var tail = @zeroed(Rc[T]);
      @drop_head(&mut (*shared).value as *T, &mut tail as *Rc[T]);
      release_weak(shared);
      shared = tail.inner;
      @forget(tail);
    }
  }
}

/// A handle to nothing, which never upgrades.
pub fn Weak[T].new() -> Weak[T]
  ensures: result.strong_count() == 0 && result.weak_count() == 0
{
  Weak[T]{ inner: null }
}

/// A handle to nothing.
pub fn Weak[T].default() -> Weak[T]
  ensures: result.strong_count() == 0 && result.weak_count() == 0
{
  Weak[T].new()
}

/// Another weak handle to the same value.
#[unsafe_direct]
pub fn Weak[T].clone(&self) -> Weak[T]
  ensures: result.inner == self.inner
{
  if self.inner != null { unsafe { (*self.inner).weak += 1; } }
  Weak[T]{ inner: self.inner }
}

/// An `Rc`, if the value is still alive.
#[unsafe_direct]
pub fn Weak[T].upgrade(&self) -> Option[Rc[T]]
  ensures: result.is_some() == (self.strong_count()@pre > 0)
{
  if self.strong_count() == 0 { return None; }
  unsafe { (*self.inner).strong += 1; }
  Some(Rc[T]{ inner: self.inner })
}

/// How many `Rc` handles there are.
#[unsafe_direct]
pub fn Weak[T].strong_count(&self) -> Int
  ensures: result >= 0
{
  if self.inner == null { 0 } else { unsafe { (*self.inner).strong } }
}

/// How many `Weak` handles there are.
#[unsafe_direct]
pub fn Weak[T].weak_count(&self) -> Int
  ensures: result >= 0
{
  if self.inner == null { 0 } else { unsafe { (*self.inner).weak - self.strong_count().min(1) } }
}

fn Weak[T].drop(&mut self) { if self.inner != null { release_weak(self.inner); } }

#[unsafe_direct]
fn release_weak[T](shared: *Shared[T]) {
  unsafe {
    (*shared).weak -= 1;
    if (*shared).weak == 0 { heap.deallocate(shared as *UInt8, sizeof[Shared[T]]()); }
  }
}

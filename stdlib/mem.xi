// Moving values in and out of places.
module xiom.mem

/// Puts `value` in `place`, and gives back what was there.
#[unsafe_direct] #[inline]
pub fn replace[T](place: &mut T, value: T) -> T {
  unsafe {
    let pointer = place as *T;
    let old = @ptr_read(pointer);
    @ptr_write(pointer, value);
    old
  }
}

/// Exchanges two values.
#[unsafe_direct] #[inline]
pub fn swap[T](first: &mut T, second: &mut T) {
  unsafe {
    let pointer = first as *T;
    @ptr_write(pointer, replace(second, @ptr_read(pointer)));
  }
}

/// Moves the value out of `place`, and leaves its type's `default()`.
pub fn take[T](place: &mut T) -> T { replace(place, T.default()) }

/// Drops `value` now.
pub fn drop[T](value: T) {}

/// Takes `value` and never drops it, which saves time when the program is about to end.
pub fn forget[T](value: T) { @forget(value); }

#[cfg(not(stage0))]
pub use xiom.mem.raw.*;

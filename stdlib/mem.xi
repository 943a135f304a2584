// Moving values in and out of places.
module xiom.mem

pub use xiom.prelude.places.replace;
pub use xiom.prelude.places.swap;

#[cfg(not(stage0))] pub use xiom.mem.raw.*;

/// Moves the value out of `place`, and leaves its type's `default()`.
pub fn take[T](place: &mut T) -> T { replace(place, T.default()) }

/// Drops `value` now.
pub fn drop[T](value: T) {}

/// Takes `value` and never drops it, which saves time when the program is about to end.
pub fn forget[T](value: T) { @forget(value); }

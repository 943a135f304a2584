// Moving values in and out of places.
module xiom.mem

#[cfg(heap_check)] use runtime.heap_check;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.prelude.places.replace;
pub use xiom.prelude.places.swap;

#[cfg(not(stage0))] pub use xiom.mem.raw.*;

/// Moves the value out of `place`, and leaves its type's `default()`.
pub fn take[T](place: &mut T) -> T
  ensures: Sample.of(&result) == Sample.of(&*place)@pre
  ensures: @is_scalar(T) => Sample.of(&*place).may_be_zero()
{
  replace(place, T.default())
}

/// Drops `value` now.
#[disposes]
pub fn drop[T](value: T)
  ensures: @is_container(T)
    => heap_check.block_of(&mut value)@pre is Some(_)
    => heap_check.OWN_FREES > heap_check.OWN_FREES@pre
{}

/// Takes `value` and never drops it, which saves time when the program is about to end.
#[disposes]
pub fn forget[T](value: T)
  ensures: @is_container(T)
    => heap_check.block_of(&mut value)@pre is Some(block)
    => heap_check.is_allocated(block)
{
  @forget(value);
}

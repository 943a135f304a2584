// The part of `xiom.mem` that the prelude itself needs.
module xiom.prelude.places

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// Puts `value` in `place`, and gives back what was there.
#[unsafe_direct] #[inline]
pub fn replace[T](place: &mut T, value: T) -> T
  ensures: Sample.of(&result) == Sample.of(&*place)@pre
  ensures: @is_scalar(T) => Sample.of(&*place) == Sample.of(&value)@pre
{
  unsafe {
    let pointer = place as *T;
    let old = @ptr_read(pointer);
    @ptr_write(pointer, value);
    old
  }
}

/// Exchanges two values.
#[unsafe_direct] #[inline]
pub fn swap[T](first: &mut T, second: &mut T)
  ensures: @is_scalar(T) => Sample.of(&*first) == Sample.of(&*second)@pre
  ensures: @is_scalar(T) => Sample.of(&*second) == Sample.of(&*first)@pre
{
  unsafe {
    let pointer = first as *T;
    @ptr_write(pointer, replace(second, @ptr_read(pointer)));
  }
}

// The part of `xiom.mem` that the prelude itself needs.
module xiom.prelude.places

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

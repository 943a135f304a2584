// Raw pointers. Counts are in elements. An access casts its pointer, which tells the optimiser that
// the memory may also be in use as another type.
module xiom.ptr

use runtime.checkpoint;
use runtime.confinement;

#[cfg(heap_check)] use runtime.arena;

var BARRIER: Int;

/// Address 0.
#[unsafe_direct]
pub fn null[T]() -> *T
  ensures: is_null(result)
{
  unsafe { 0 as *T }
}

/// Address 0.
#[unsafe_direct]
pub fn null_mut[T]() -> *T
  ensures: is_null(result)
{
  unsafe { 0 as *T }
}

/// An aligned address that is not null, and points at nothing.
#[unsafe_direct]
pub fn dangling[T]() -> *T
  ensures: !is_null(result)
{
  unsafe { align_of[T]() as *T }
}

/// Whether the address is 0.
#[unsafe_direct]
pub fn is_null[T](pointer: *T) -> Bool
  ensures: result == eq(pointer, null_mut[T]())
{
  unsafe { pointer as Int == 0 }
}

/// Whether the addresses are equal.
pub fn eq[T](first: *T, second: *T) -> Bool
  ensures: result => is_null(first) == is_null(second)
{
  first == second
}

/// The address of a borrowed value.
#[unsafe_direct]
pub fn from_ref[T](value: &T) -> *T
  ensures: !is_null(result)
{
  unsafe { value as *T }
}

/// The address of a borrowed value.
#[unsafe_direct]
pub fn from_mut[T](value: &mut T) -> *T
  ensures: !is_null(result)
{
  unsafe { value as *T }
}

/// The address `count` elements on.
#[unsafe_direct]
pub fn wrapping_offset[T](pointer: *T, count: Int) -> *T
  ensures: count == 0 => result == pointer
{
  unsafe { pointer + count }
}

/// The address `count` elements on.
#[unsafe_direct]
pub fn offset[T](pointer: *T, count: Int) -> *T
  requires: !is_null(pointer)
{
  unsafe { pointer + count }
}

/// The same as `offset`.
#[unsafe_direct]
pub fn add[T](pointer: *T, count: Int) -> *T
  requires: !is_null(pointer)
{
  unsafe { offset(pointer, count) }
}

/// The address `count` elements back.
#[unsafe_direct]
pub fn sub[T](pointer: *T, count: Int) -> *T
  requires: !is_null(pointer)
{
  unsafe { offset(pointer, -count) }
}

/// A copy of the value at `pointer`.
#[unsafe_direct]
pub unchecked fn read[T](pointer: *T) -> T
  requires: !is_null(pointer)
{
  unsafe { *(pointer as *UInt8 as *T) }
}

/// Puts `value` at `pointer`, and does not drop what was there.
#[unsafe_direct]
pub unchecked fn write[T](pointer: *T, value: T)
  requires: !is_null(pointer)
{
  note_write(pointer);
  unsafe { @ptr_write(pointer as *UInt8 as *T, value); }
}

/// Reads the bytes at `pointer`, in a way that is never removed, merged or moved.
#[unsafe_direct] #[cold]
pub unchecked fn read_volatile[T](pointer: *T) -> T
  requires: !is_null(pointer)
{
  barrier();
  unsafe { @ptr_read(pointer) }
}

/// Like `write`, but never removed, merged or moved.
#[unsafe_direct] #[cold]
pub unchecked fn write_volatile[T](pointer: *T, value: T)
  requires: !is_null(pointer)
{
  barrier();
  unsafe { write(pointer, value); }
}

/// Puts `value` at `pointer`, and gives back what was there.
#[unsafe_direct]
pub unchecked fn replace[T](pointer: *T, value: T) -> T
  requires: !is_null(pointer)
{
  unsafe {
    let old = @ptr_read(pointer as *UInt8 as *T);
    write(pointer, value);
    old
  }
}

/// Exchanges the values at two addresses.
#[unsafe_direct]
pub unchecked fn swap[T](first: *T, second: *T)
  requires: !is_null(first), !is_null(second)
{
  unsafe { write(first, replace(second, @ptr_read(first))); }
}

/// Copies the bytes of `count` elements. The two runs may overlap.
#[unsafe_direct]
pub unchecked fn copy[T](source: *T, destination: *T, count: Int)
  requires: !is_null(source), !is_null(destination), count >= 0
{
  note_write(destination);
  unsafe { @byte_move(destination, source, count * sizeof[T]()); }
}

/// Like `copy`, for runs that do not overlap.
#[unsafe_direct]
pub unchecked fn copy_nonoverlapping[T](source: *T, destination: *T, count: Int)
  requires: !is_null(source), !is_null(destination), count >= 0
{
  unsafe { copy(source, destination, count); }
}

/// Tells each running confined block that `pointer` is about to be written through.
#[unsafe_direct] #[inline]
pub fn note_write[T](pointer: *T)
  ensures: is_noted(pointer)
{
  if checkpoint.INNERMOST == null { return; }
  let effects = if @is_bitwise(T) {
    checkpoint.ACTED
  } else {
    checkpoint.ACTED | checkpoint.STORED
  };
  var block = checkpoint.INNERMOST;
  unsafe {
    while block != null {
      confinement.note_write(block, pointer as *UInt8, effects);
      block = (*block).outer;
    }
  }
}

/// Whether the innermost block knows that it has acted, unless the memory may be its own.
#[cfg(heap_check)] #[unsafe_direct]
fn is_noted[T](pointer: *T) -> Bool {
  let block = checkpoint.INNERMOST;
  unsafe {
    block == null
      || (*block).flags & checkpoint.ACTED != 0
      || (pointer as Int) < (*block).stack_pointer
      || arena.contains(pointer as Int)
  }
}

/// No access is moved across this, or kept in a register over it.
#[unsafe_direct] #[inline]
fn barrier() { unsafe { @atomic_load(&mut BARRIER as *Int); } }

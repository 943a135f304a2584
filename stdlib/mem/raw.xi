// Sizes, values that are not dropped, and the parts of `xiom.mem` that trust their caller.
module xiom.mem.raw

use runtime.runs;
use xiom.ptr;

#[cfg(heap_check)] use xiom.prelude.samples.Sample;

/// A value that is dropped only if `drop` is called.
#[opaque]
pub type ManuallyDrop[T] = { slot: Undropped[T]; }

#[owning]
type Undropped[T] = { value: Option[T]; }

fn Undropped[T].drop(&mut self) { @forget(self.value.take()); }

fn Undropped[T].clone(&self) -> Undropped[T] { Undropped[T]{ value: @copy(self.value) } }

/// The bytes that a `T` takes.
pub fn size_of[T]() -> Int
  ensures: result >= 0 && result % @align_of(T) as Int == 0
{
  sizeof[T]()
}

/// The bytes that `value` takes.
pub fn size_of_val[T](value: &T) -> Int
  ensures: result >= 0 && result % @align_of(T) as Int == 0
{
  sizeof[T]()
}

/// What the address of a `T` is a multiple of.
pub fn align_of[T]() -> Int
  ensures: result.is_power_of_two()
{
  @align_of(T) as Int
}

/// What the address of `value` is a multiple of.
pub fn min_align_of_val[T](value: &T) -> Int
  ensures: result.is_power_of_two()
{
  @align_of(T) as Int
}

/// What a `var` of this type starts as.
pub fn zeroed[T]() -> T
  ensures: Sample.of(&result).may_be_zero()
{
  var value: T;
  value
}

/// The same as `zeroed`: safe code never sees memory that nobody wrote.
pub fn uninitialized[T]() -> T
  ensures: Sample.of(&result).may_be_zero()
{
  zeroed[T]()
}

/// Wraps `value`.
pub fn ManuallyDrop[T].new(value: T) -> ManuallyDrop[T]
  ensures: result.slot.value.is_some()
{
  ManuallyDrop[T]{ slot: Undropped[T]{ value: Some(value) } }
}

/// Drops the value now.
pub fn ManuallyDrop[T].drop(&mut self)
  ensures: self.slot.value.is_none()
{
  self.slot.value = None;
}

/// Takes the value out. Panics if it is gone.
pub fn ManuallyDrop[T].take(&mut self) -> T
  ensures: self.slot.value.is_some()@pre && self.slot.value.is_none()
{
  self.slot.value.take().expect("the value was already taken")
}

/// The same as `take`.
#[consumes]
pub fn ManuallyDrop[T].into_inner(self) -> T
  ensures: self.slot.value.is_some()@pre
{
  self.take()
}

/// Copies `count` bytes, which may overlap, and gives `destination`.
#[unsafe_direct]
pub unchecked fn mem_move(destination: *UInt8, source: *UInt8, count: UInt) -> *UInt8
  ensures: result == destination
{
  unsafe {
    ptr.copy(source, destination, count as Int);
    destination
  }
}

/// The same as `mem_move`.
#[unsafe_direct]
pub unchecked fn mem_copy(destination: *UInt8, source: *UInt8, count: UInt) -> *UInt8
  ensures: result == destination
{
  unsafe { mem_move(destination, source, count) }
}

/// Sets `count` bytes, and gives `destination`.
#[unsafe_direct]
pub unchecked fn mem_set(destination: *UInt8, byte: Int32, count: UInt) -> *UInt8
  ensures: result == destination
{
  unsafe {
    ptr.note_write(destination);
    @byte_set(destination, byte as UInt8, count);
    destination
  }
}

/// Negative, zero or positive, by the first of `count` bytes that differs.
#[unsafe_direct]
pub unchecked fn mem_compare(first: *UInt8, second: *UInt8, count: UInt) -> Int32
  ensures: count == 0 || first == second => result == 0
{
  unsafe { runs.order(first, second, count as Int, 0) as Int32 }
}

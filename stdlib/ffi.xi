// Taking memory over from C, and handing it back.
module xiom.ffi

use runtime.os.image;
use runtime.checkpoint;
use runtime.heap;
use xiom.ptr;

pub use xiom.alloc.alloc;
pub use xiom.alloc.free;
pub use xiom.ffi.safe_ptr.*;
pub use xiom.older.ffi.*;

/// A box with the value at `pointer`, whose memory `release` then frees. Null is a fault.
#[unsafe_direct]
pub unchecked fn box_from_ptr[T](pointer: *T, release: impl fn(*T)) -> Box[T]
  ensures: pointer != null
{
  touch(pointer);
  let adopted = Box.new(unsafe { @ptr_read(pointer) });
  checkpoint.note_effects(checkpoint.ACTED);
  release(pointer);
  adopted
}

/// A vector of the `length` values at `pointer`, which `release` then frees. Null is a fault.
#[unsafe_direct]
pub unchecked fn vec_from_ptr_with_free[T](
  pointer: *T,
  length: Int,
  capacity: Int,
  release: impl fn(*T),
) -> Vec[T]
  requires: length >= 0, length <= capacity
{
  if length > 0 || pointer == null { touch(pointer); }
  var adopted = Vec[T].new();
  adopted.reserve(length);
  unsafe { @byte_copy(adopted.data, pointer, length * sizeof[T]()); }
  adopted.length = length;
  checkpoint.note_effects(checkpoint.ACTED);
  release(pointer);
  adopted
}

/// A copy of the C string at `pointer`, which C's `free` then frees. Null is a fault.
#[unsafe_direct]
pub unchecked fn str_from_ptr_owned(pointer: *UInt8) -> Str
  ensures: !result.contains("\0")
{
  touch(pointer);
  unsafe {
    let adopted = Str.from_cstring(pointer);
    free(pointer);
    adopted
  }
}

/// Reads the aligned word around `pointer`, in a way that the optimiser keeps.
#[unsafe_direct]
fn touch[T](pointer: *T) { unsafe { @atomic_load((pointer as Int & -4) as *Int32); } }

/// Whether a `Vec`, `Str` or `Box` has its storage in the arena of a running `unsafe` block.
pub fn in_guard_arena[T](value: &T) -> Bool
  ensures: result => heap.FENCE != 0
{
  value.has_guarded_storage()
}

fn Vec[T].has_guarded_storage(&self) -> Bool { is_guarded(self.data, self.room * sizeof[T]()) }

fn Box[T].has_guarded_storage(&self) -> Bool { is_guarded(self.contents, sizeof[T]()) }

#[unsafe_direct]
fn Str.has_guarded_storage(&self) -> Bool {
  self.owner != null && is_guarded(self.owner, unsafe { (*self.owner).limit - self.owner as Int })
}

#[unsafe_direct]
fn is_guarded[T](block: *T, size: Int) -> Bool {
  size > 0 && heap.in_arena(unsafe { block as *UInt8 }, size)
}

/// Copies `size` bytes from `source` to `destination`.
#[unsafe_direct]
pub unchecked fn memcpy(destination: *UInt8, source: *UInt8, size: Int)
  requires: source != null, destination != null, size >= 0
{
  unsafe { ptr.copy(source, destination, size); }
}

/// The address of the C function called `name`, among those that the process has loaded, or 0.
pub fn extern_c(name: Str) -> Int
  ensures: name.is_empty() => result == 0
{
  if name.contains("\0") { 0 } else { image.find_symbol(name) }
}

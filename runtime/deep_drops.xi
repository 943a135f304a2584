// Bounds the recursion of drops that no container's own loop can follow, as through a `Map`, a `dyn`
// or two types that hold each other.
//
// Past a certain depth a value is put off, and the drop just above it takes it up when it has done
// the rest. What is put off in turn goes to the front, so the order is still depth first. Nothing is
// counted in a confined block, where a fault could leave the count wrong.
module runtime.deep_drops

use runtime.checkpoint;
use runtime.heap;

/// The compiler knows this layout. The value's bytes follow it.
type PutOff = { dropper: *UInt8; next: *PutOff; size: Int; }

const DEEPEST: Int = 100;

#[thread_local] var DEPTH: Int;
#[thread_local] var FIRST: *PutOff;
/// The last to be put off since one was taken up, or null.
#[thread_local] var LATEST: *PutOff;
#[thread_local] var IS_TAKING_UP: Bool;

/// False if the value has been put off instead.
#[inline]
pub fn enter_drop(value: *UInt8, size: Int, dropper: *UInt8) -> Bool {
  if checkpoint.INNERMOST != null { return true; }
  if DEPTH == DEEPEST {
    put_off(value, size, dropper);
    return false;
  }
  DEPTH += 1;
  true
}

/// Gives a value that the caller must now drop, or null.
#[inline]
pub fn leave_drop() -> *PutOff {
  if checkpoint.INNERMOST != null { return null; }
  DEPTH -= 1;
  if FIRST == null || IS_TAKING_UP { null } else { take_up() }
}

/// Frees what has been dropped, and gives the next as `leave_drop` does.
#[unsafe_direct] #[cold]
pub fn next_drop(dropped: *PutOff) -> *PutOff {
  unsafe { heap.deallocate(dropped as *UInt8, sizeof[PutOff]() + (*dropped).size); }
  take_up()
}

#[unsafe_direct] #[cold]
fn put_off(value: *UInt8, size: Int, dropper: *UInt8) {
  unsafe {
    let entry = heap.allocate(sizeof[PutOff]() + size) as *PutOff;
    let link = if LATEST == null {
      &mut FIRST as **PutOff
    } else {
      &mut (*LATEST).next as **PutOff
    };
    @ptr_write(entry, PutOff{ dropper: dropper, next: *link, size: size });
    @byte_copy((entry + 1) as *UInt8, value, size);
    *link = entry;
    LATEST = entry;
  }
}

#[unsafe_direct] #[cold]
fn take_up() -> *PutOff {
  let entry = FIRST;
  IS_TAKING_UP = entry != null;
  LATEST = null;
  if entry != null { FIRST = unsafe { (*entry).next }; }
  entry
}

// Every function that generated code calls. docs/library-interface.md says when.
module runtime.hooks

use runtime.heap;
use runtime.os.console;
use runtime.start;

pub use runtime.count.release as release_count;
pub use runtime.count.retain as retain_count;
pub use runtime.count.thread_number;
pub use runtime.deep_drops.enter_drop;
pub use runtime.deep_drops.leave_drop;
pub use runtime.deep_drops.next_drop;
pub use runtime.hashing.combine_hashes;
pub use runtime.panics.panic_callback;
pub use runtime.panics.panic_contract;
pub use runtime.panics.panic_conversion;
pub use runtime.panics.panic_crossing;
pub use runtime.panics.panic_division;
pub use runtime.panics.panic_index;
pub use runtime.panics.panic_overflow;
pub use runtime.panics.panic_reentry;
pub use runtime.panics.panic_unwrap;
pub use runtime.start.entry;
pub use runtime.start.result_status;

#[cfg(not(stage0))] pub use runtime.foreign.*;
#[cfg(not(stage0))] pub use runtime.fault_record.*;
#[cfg(not(stage0))] pub use runtime.confinement.*;
#[cfg(not(stage0))] pub use runtime.spawning.*;
#[cfg(not(stage0))] pub use runtime.manual.*;
#[cfg(not(stage0))] pub use runtime.wide.*;

#[unsafe_direct] #[inline]
pub fn allocate(size: Int, align: Int) -> *UInt8 {
  unsafe { heap.allocate((size + align - 1) & -align) }
}

#[inline]
pub fn deallocate(block: *UInt8, size: Int, align: Int) {
  heap.deallocate(block, (size + align - 1) & -align);
}

#[unsafe_direct] #[inline]
pub fn vec_of_length[T](length: Int) -> Vec[T] {
  var items = Vec[T].with_capacity(length);
  items.length = length;
  items
}

pub fn clone_array[T, const N: Int](items: &[N]T) -> [N]T { array_of(|index| items[index].clone()) }

pub fn fill_array[T, const N: Int](value: T) -> [N]T {
  let original = &value;
  array_of(|_| (*original).clone())
}

#[unsafe_direct]
fn array_of[T, const N: Int](make: impl fn(Int) -> T) -> [N]T {
  unsafe {
    var items = @zeroed([N]T);
    for index in 0..N { @ptr_write(&mut items[index] as *T, make(index)); }
    items
  }
}

pub fn print_debug(line: Str) { console.write_error(line + "\n"); }

/// Which `#[test]` function to run, by its position.
#[unsafe_direct]
pub fn selected_test() -> Int {
  if start.ARGUMENT_COUNT < 2 { panic("this program runs one test, and needs its number"); }
  unsafe { Str.from_cstring(start.ARGUMENTS[1]).parse_int().expect("bad test number") }
}

// Stands in for `runtime.heap_check` in an ordinary build.
module runtime.no_heap_check

use runtime.heap;

pub const IS_ON: Bool = false;

#[inline] pub fn allocated(address: Int, size: Int) {}
#[inline] pub fn count_free() {}
#[inline] pub fn discarded(address: Int, size: Int) {}
#[inline] pub fn freed(address: Int, size: Int) { heap.release(address, size); }
#[inline] pub fn expect_leaks() {}
#[inline] pub fn finish() {}

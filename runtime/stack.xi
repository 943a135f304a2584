// Keeps a stack overflow, which a confined block survives, out of the middle of the library's work.
module runtime.stack

use runtime.checkpoint;

/// What the library's own work may need below a `probe`.
const RESERVE: Int = 8 << 10;
/// Less than any stack's guard, so that two addresses this close are on one stack.
const NEARBY: Int = 32 << 10;

/// The lowest address that `touch` last reached.
#[thread_local] var TOUCHED: Int;

/// Overflows the stack now, if it is nearly full, and so not halfway through changing a value.
#[inline] #[allocator]
pub fn probe() { if checkpoint.INNERMOST != null { require_reserve(); } }

#[unsafe_direct]
fn require_reserve() {
  let lowest = unsafe { @return_slot() as Int } - RESERVE;
  if (lowest - TOUCHED) as UInt > NEARBY as UInt { touch(); }
}

/// Uses a real frame, since tools such as Valgrind grow the stack for nothing else.
#[unsafe_direct] #[cold]
fn touch() {
  var words: [2 * RESERVE / 8]Int;
  unsafe { TOUCHED = &mut words[0] as *Int as Int + @atomic_load(&mut words[0] as *Int); }
}

// The running thread's or task's stack.
module runtime.stack

/// What the library's own work may need below a `probe`. Smaller than any stack's guard.
const PROBE_DEPTH: Int = 8 << 10;

/// Overflows the stack now, if it is nearly full, and so not halfway through changing a value.
#[unsafe_direct]
pub fn probe() {
  unsafe { let _ = @atomic_load((@return_slot() as Int - PROBE_DEPTH) as *Int); }
}

// Stacks for tasks, and switching between them.
module runtime.os.task

use runtime.os.memory;

extern "C" {
  fn xiom_asm_switch_context(save: *Int, resume: Int);
}

/// `context` is what `switch` resumes.
pub type Stack = { base: Int; length: Int; context: Int; }

const GUARD_SIZE: Int = 64 << 10;
/// What asm/switch.asm pops before it returns.
const SAVED_REGISTERS: Int = 6;

/// A guarded stack whose context calls the C function `entry`, which must never return.
#[unsafe_direct]
pub fn new_stack(size: Int, entry: *UInt8) -> Option[Stack] {
  let length = GUARD_SIZE + size;
  let base = memory.reserve(length);
  if base == 0 || !memory.commit(base + GUARD_SIZE, size) { return None; }
  // The word above stays 0, as the return address that ends a walk of the stack.
  let slot = base + length - 16;
  unsafe { *(slot as *Int) = entry as Int; }
  Some(Stack{ base: base, length: length, context: slot - 8 * SAVED_REGISTERS })
}

pub fn free_stack(stack: Stack) { memory.release(stack.base, stack.length); }

/// Stores the running context in `*save`, and goes on with `resume`.
#[unsafe_direct] #[inline]
pub fn switch(save: *Int, resume: Int) { unsafe { xiom_asm_switch_context(save, resume); } }

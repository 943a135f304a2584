// Stacks for tasks, and switching between them. Windows grows a stack, and dispatches exceptions on
// it, only within the bounds that the thread's environment block gives, so those switch too.
module runtime.os.task

use runtime.os.fault;
use runtime.os.memory;
use runtime.os.thread;

extern "C" {
  fn xiom_asm_switch_context(save: *Int, resume: Int);
}

/// `context` is what `switch` resumes.
pub type Stack = { base: Int; context: Int; }

/// It lies on the suspended stack itself.
type Context = { stack_pointer: Int; top: Int; limit: Int; base: Int; }

/// Words of the thread's environment block.
const STACK_TOP: Int = 1;
const STACK_LIMIT: Int = 2;
const STACK_BASE: Int = 0x28F;

/// What asm/switch.asm pops before it returns.
const SAVED_REGISTERS: Int = 6;
const SHADOW_SPACE: Int = 32;

/// A guarded stack whose context calls the C function `entry`, which must never return.
#[unsafe_direct]
pub fn new_stack(size: Int, entry: *UInt8) -> Option[Stack] {
  let length = fault.GUARD_HEIGHT + size;
  let base = memory.reserve(length);
  if base == 0 || !memory.commit(base + memory.PAGE_SIZE, length - memory.PAGE_SIZE) {
    return None;
  }
  let limit = base + fault.GUARD_HEIGHT;
  memory.guard(limit - memory.PAGE_SIZE);
  let context = base + length - sizeof[Context]();
  // The word above stays 0, as the return address that ends a walk of the stack.
  let slot = context - SHADOW_SPACE - 16;
  unsafe {
    *(slot as *Int) = entry as Int;
    *(context as *Context) = Context{
      stack_pointer: slot - 8 * SAVED_REGISTERS,
      top: base + length,
      limit,
      base,
    };
  }
  Some(Stack{ base, context })
}

pub fn free_stack(stack: Stack) { memory.release(stack.base, 0); }

/// Stores the running context in `*save`, and goes on with `resume`.
#[unsafe_direct]
pub fn switch(save: *Int, resume: Int) {
  unsafe {
    let block = thread.environment_block();
    var own = Context{
      stack_pointer: 0,
      top: block[STACK_TOP],
      limit: block[STACK_LIMIT],
      base: block[STACK_BASE],
    };
    *save = &mut own as *Context as Int;
    let next = *(resume as *Context);
    block[STACK_TOP] = next.top;
    block[STACK_LIMIT] = next.limit;
    block[STACK_BASE] = next.base;
    xiom_asm_switch_context(&mut own.stack_pointer as *Int, next.stack_pointer);
  }
}

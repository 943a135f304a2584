// Stacks for tasks, and switching between them. Windows grows a stack, and dispatches exceptions on
// it, only within the bounds that the thread's environment block gives, so those switch too.
module runtime.os.task

use runtime.os.fault;
use runtime.os.memory;
use runtime.os.thread;

extern "C" {
  fn xiom_asm_switch_context(save: *Int, resume: Int);
  /// Calls the function in rbx, from a frame that has a handler. The linker supplies it.
  fn xiom_task_root();
}

/// `context` is what `switch` resumes.
pub type Stack = { base: Int; context: Int; }

/// It lies on the suspended stack itself.
type Context = { stack_pointer: Int; handlers: Int; top: Int; limit: Int; base: Int; }

/// Wine keeps some handlers in a list on the stack, as 32-bit Windows does.
const NO_HANDLERS: Int = -1;

/// What asm/switch.asm pops before it returns.
const SAVED_REGISTERS: Int = 6;
const RBX: Int = 4;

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
  // Above the address to go on from, a return address of 0 ends any walk of the stack.
  let stack_pointer = context - 8 * (SAVED_REGISTERS + 2);
  unsafe {
    let saved = stack_pointer as **UInt8;
    saved[RBX] = entry;
    saved[SAVED_REGISTERS] = @function_address(xiom_task_root);
    *(context as *Context) = Context{
      stack_pointer,
      handlers: NO_HANDLERS,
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
      handlers: block[thread.HANDLER_LIST],
      top: block[thread.STACK_TOP],
      limit: block[thread.STACK_LIMIT],
      base: block[thread.STACK_BASE],
    };
    *save = &mut own as *Context as Int;
    let next = *(resume as *Context);
    block[thread.HANDLER_LIST] = next.handlers;
    block[thread.STACK_TOP] = next.top;
    block[thread.STACK_LIMIT] = next.limit;
    block[thread.STACK_BASE] = next.base;
    xiom_asm_switch_context(&mut own.stack_pointer as *Int, next.stack_pointer);
  }
}

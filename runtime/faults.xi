// What the system's fault handler does, on every target.
module runtime.faults

use runtime.os.console;
use runtime.panics;

pub enum Cause { Access, Instruction, Arithmetic, StackOverflow, GuardPage, Other }

pub fn Cause.name(&self) -> Str {
  match *self {
    Cause.Access => "SIGSEGV",
    Cause.Instruction => "SIGILL",
    Cause.Arithmetic => "SIGFPE",
    Cause.StackOverflow => "STACK_OVERFLOW",
    Cause.GuardPage => "GUARD_PAGE",
    Cause.Other => "UNKNOWN_FAULT",
  }
}

/// What the processor reported. `address` is the one that could not be reached.
pub type Trap = { cause: Cause; pc: Int; address: Int; }

/// Where the innermost confined block goes on after a fault. Generated code fills in these two.
pub type Resumption = { stack_pointer: Int; address: Int; }

/// The innermost confined block's checkpoint, which starts with its `Resumption`, or null.
#[thread_local] pub var CHECKPOINT: *Resumption;
#[thread_local] pub var LAST_TRAP: Trap;

/// Records a fault, and says where to resume. Null means that no confined block is running.
#[unsafe_direct]
pub fn record(trap: Trap) -> *Resumption {
  LAST_TRAP = trap;
  unsafe { CHECKPOINT }
}

/// Reports a fault that nothing catches. Only a stack overflow, which is a panic, does not return.
/// The stack can be read from `lowest` up to `highest`.
pub fn report(cause: Cause, lowest: Int, highest: Int) {
  if cause is Cause.StackOverflow { panics.panic_stack_overflow(lowest, highest); }
  console.write_error("fatal: ");
  console.write_error(cause.name());
  console.write_error(" outside any confined block\n");
}

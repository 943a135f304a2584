// What the system's fault handler does, on every target.
module runtime.faults

use runtime.checkpoint;
use runtime.checkpoint.Checkpoint;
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
pub type Trap = { cause: Cause; pc: Int; stack_pointer: Int; address: Int; }

#[thread_local] pub var LAST_TRAP: Trap;

/// Records a fault, leaves the innermost confined block, and gives the checkpoint to resume from.
/// Null means that no block is running.
#[unsafe_direct]
pub fn record(trap: Trap) -> *Checkpoint {
  LAST_TRAP = trap;
  unsafe {
    let block = checkpoint.INNERMOST;
    if block != null { checkpoint.INNERMOST = (*block).outer; }
    block
  }
}

/// Reports a fault that nothing catches. Only a stack overflow, which is a panic, does not return.
/// The stack can be read from `lowest` up to `highest`.
pub fn report(cause: Cause, lowest: Int, highest: Int) {
  if cause is Cause.StackOverflow { panics.panic_stack_overflow(lowest, highest); }
  console.write_error("fatal: ");
  panics.write_static(cause.name());
  console.write_error(" outside any confined block\n");
}

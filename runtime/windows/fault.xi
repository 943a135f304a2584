// Prepares a thread for hardware faults, and reports those that nothing catches. `dispatch` has
// the handler that ends a confined block.
//
// Handlers run on the stack that faulted. A stack grows by touching its guard page, which then
// moves down, and overflows when only `HANDLER_ROOM` is left. That uses up the guard.
module runtime.os.fault

use runtime.faults;
use runtime.faults.Cause;
use runtime.os.console;
use runtime.os.exception.CONTINUE_SEARCH;
use runtime.os.exception.Exception;
use runtime.os.exception.STACK_OVERFLOW;
use runtime.os.memory;
use runtime.os.thread;

#[cfg(not(stage0))] use runtime.os.dispatch;

extern "C" {
  fn SetUnhandledExceptionFilter(filter: *UInt8) -> *UInt8;
  fn SetThreadStackGuarantee(size: *Int32) -> Int32;
  fn RaiseException(code: UInt32, flags: UInt32, count: UInt32, details: Int);
}

const HANDLER_ROOM: Int = 64 << 10;
/// How much of a stack lies below its usable part. The guard is the last page of that.
pub const GUARD_HEIGHT: Int = HANDLER_ROOM + (16 << 10);

var INSTALLED: Int32;
/// The filter that C's start code, or the program that loaded this library, had set.
var EARLIER_FILTER: *UInt8;
#[thread_local] var IS_WATCHED: Bool;

/// Makes this thread able to survive a fault. False if it already was.
#[unsafe_direct]
pub fn watch_thread() -> Bool {
  if IS_WATCHED { return false; }
  IS_WATCHED = true;
  var room = HANDLER_ROOM as Int32;
  unsafe { SetThreadStackGuarantee(&mut room as *Int32); }
  place_guard();
  install_handlers();
  true
}

/// The same, for a thread of C's. Handlers belong to frames, so the host's are never replaced.
pub fn watch_guest_thread() -> Bool { watch_thread() }

/// Stage 0 builds no confined blocks, and no libraries.
#[cfg(stage0)]
#[unsafe_direct]
fn install_handlers() { unsafe { SetUnhandledExceptionFilter(@function_address(give_up)); } }

#[cfg(not(stage0))]
#[unsafe_direct]
fn install_handlers() {
  unsafe {
    if @atomic_swap(&mut INSTALLED as *Int32, 1) != 0 { return; }
    memory.pin_module();
    dispatch.install();
    EARLIER_FILTER = SetUnhandledExceptionFilter(@function_address(filter));
  }
}

/// Runs in a block's own frame after each fault. If that frame is itself too near the stack's end,
/// the overflow goes on to the next block out.
#[unsafe_direct]
pub fn restore_guard() {
  if !(faults.LAST_TRAP.cause is Cause.StackOverflow) { return; }
  if !place_guard() { unsafe { RaiseException(STACK_OVERFLOW, 0, 0, 0); } }
  // Microsoft's C probes a large frame only below this limit.
  unsafe {
    thread.environment_block()[thread.STACK_LIMIT] = thread.stack_limits().0 + GUARD_HEIGHT;
  }
}

/// False if the running code is too near the guard's place, or below it.
#[unsafe_direct]
fn place_guard() -> Bool {
  let limit = thread.stack_limits().0 + GUARD_HEIGHT;
  let has_room = unsafe { @return_slot() as Int } > limit + memory.PAGE_SIZE;
  if has_room { memory.guard(limit - memory.PAGE_SIZE); }
  has_room
}

#[cfg(not(stage0))]
#[unsafe_direct]
fn filter(exception: *Exception) -> Int32 {
  if EARLIER_FILTER == null { return give_up(exception); }
  let answer = unsafe { memory.xiom_call(EARLIER_FILTER, exception as *UInt8) };
  if answer == CONTINUE_SEARCH { give_up(exception) } else { answer }
}

/// Nothing has handled the exception, so its code becomes the exit status, as is usual here.
#[unsafe_direct]
fn give_up(exception: *Exception) -> Int32 {
  unsafe {
    if (*exception).trap() is Some(trap) {
      faults.report(trap.cause, trap.stack_pointer, thread.stack_limits().1);
      console.abort((*(*exception).record).code as Int);
    }
  }
  CONTINUE_SEARCH
}

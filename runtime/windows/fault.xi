// Hardware faults, as structured exceptions. A vectored handler sees each one first, and resumes a
// confined block by rewriting the registers that Windows restores.
//
// The handler runs on the stack that faulted. A stack grows by touching its guard page, which then
// moves down, and overflows when only `HANDLER_ROOM` is left. That uses up the guard, so the
// handler makes a new one.
module runtime.os.fault

use runtime.faults;
use runtime.faults.Cause;
use runtime.faults.Trap;
use runtime.os.console;
use runtime.os.memory;

type Record = {
  code: UInt32;
  flags: UInt32;
  cause: Int;
  pc: Int;
  count: Int;
  access: Int;
  address: Int;
}
type Context = { before_flags: [17]UInt32; flags: UInt32; debug: [6]Int; registers: [17]Int; }
type Exception = { record: *Record; context: *Context; }

extern "C" {
  fn AddVectoredExceptionHandler(is_first: Int32, handler: *UInt8) -> Int;
  fn SetUnhandledExceptionFilter(filter: *UInt8) -> Int;
  fn SetThreadStackGuarantee(size: *Int32) -> Int32;
  fn GetCurrentThreadStackLimits(lowest: *Int, highest: *Int);
}

const CONTINUE_EXECUTION: Int32 = -1;
const CONTINUE_SEARCH: Int32 = 0;

const RAX: Int = 0;
const RSP: Int = 4;
const RIP: Int = 16;
/// The trap, direction and alignment-check flags.
const STRAY_FLAGS: UInt32 = 0x40500;

const HANDLER_ROOM: Int = 64 << 10;
/// How far above a stack's end its guard page starts.
pub const GUARD_HEIGHT: Int = HANDLER_ROOM + (16 << 10);

var INSTALLED: Bool;
#[thread_local] var IS_WATCHED: Bool;

/// Makes faults on this thread reach the handler. False if they already did.
#[unsafe_direct]
pub fn watch_thread() -> Bool {
  if IS_WATCHED { return false; }
  IS_WATCHED = true;
  var room = HANDLER_ROOM as Int32;
  unsafe {
    if !INSTALLED {
      memory.pin_module();
      AddVectoredExceptionHandler(0, @function_address(handle));
      SetUnhandledExceptionFilter(@function_address(give_up));
    }
    INSTALLED = true;
    SetThreadStackGuarantee(&mut room as *Int32);
    guard_stack(&room as *Int32 as Int);
  }
  true
}

#[unsafe_direct]
fn stack_limits() -> (Int, Int) {
  var lowest = 0;
  var highest = 0;
  unsafe { GetCurrentThreadStackLimits(&mut lowest as *Int, &mut highest as *Int); }
  (lowest, highest)
}

/// Keeps the new guard clear of the running code, which is just below `stack_pointer`.
fn guard_stack(stack_pointer: Int) {
  let (lowest, highest) = stack_limits();
  let usual = lowest + GUARD_HEIGHT;
  let above = (stack_pointer & -memory.PAGE_SIZE) + 2 * memory.PAGE_SIZE;
  let page = if stack_pointer > usual + HANDLER_ROOM { usual } else { above.max(usual) };
  if page < highest { memory.guard(page); }
}

#[unsafe_direct]
fn handle(exception: *Exception) -> Int32 {
  unsafe {
    let record = *(*exception).record;
    let context = (*exception).context;
    let registers = &mut (*context).registers[0] as *Int;
    if classify(record.code) is Some(cause) {
      let stack_pointer = registers[RSP];
      let block =
        faults.record(Trap{ cause, pc: registers[RIP], stack_pointer, address: record.address });
      if block != null {
        if cause is Cause.StackOverflow { guard_stack(stack_pointer); }
        registers[RSP] = (*block).stack_pointer;
        registers[RIP] = (*block).resume_address;
        registers[RAX] = -1;
        (*context).flags &= ~STRAY_FLAGS;
        return CONTINUE_EXECUTION;
      }
      if cause is Cause.StackOverflow && IS_WATCHED {
        faults.report(cause, stack_pointer, stack_limits().1);
      }
    }
  }
  CONTINUE_SEARCH
}

/// Nothing has handled the exception, so its code becomes the exit status, as is usual here.
#[unsafe_direct]
fn give_up(exception: *Exception) -> Int32 {
  let code = unsafe { (*(*exception).record).code };
  if classify(code) is Some(cause) {
    faults.report(cause, 0, 0);
    console.abort(code as Int);
  }
  CONTINUE_SEARCH
}

/// Software also raises exceptions, as C++ does, and those are no faults.
fn classify(code: UInt32) -> Option[Cause] {
  match code {
    // An access violation, or a privileged instruction.
    0xC000_0005 | 0xC000_0096 => Some(Cause.Access),
    0xC000_001D => Some(Cause.Instruction),
    // The faults of floats, of integer division, and of several floats at once.
    0xC000_008D..=0xC000_0095 | 0xC000_02B4 | 0xC000_02B5 => Some(Cause.Arithmetic),
    0xC000_00FD => Some(Cause.StackOverflow),
    // Misalignment, a breakpoint, a single step, and a page that could not be read in.
    0x8000_0002..=0x8000_0004 | 0xC000_0006 => Some(Cause.Other),
    _ => None,
  }
}

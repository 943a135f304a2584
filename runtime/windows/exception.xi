// How Windows describes an exception, and which exceptions are hardware faults.
module runtime.os.exception

use runtime.faults.Cause;
use runtime.faults.Trap;

/// The start of an `EXCEPTION_RECORD`. `address` is the one that could not be reached.
pub type Record = {
  code: UInt32;
  flags: UInt32;
  cause: Int;
  pc: Int;
  count: Int;
  access: Int;
  address: Int;
}

/// The start of a `CONTEXT`.
pub type Context = {
  before_flags: [17]UInt32;
  flags: UInt32;
  debug: [6]Int;
  rax: Int;
  rcx_to_rbx: [3]Int;
  rsp: Int;
  rbp_to_r15: [11]Int;
  rip: Int;
}

/// `EXCEPTION_POINTERS`.
pub type Exception = { record: *Record; context: *Context; }

/// What a filter or a vectored handler answers.
pub const CONTINUE_EXECUTION: Int32 = -1;
pub const CONTINUE_SEARCH: Int32 = 0;

pub const STACK_OVERFLOW: UInt32 = 0xC000_00FD;

/// Software also raises exceptions, as C++ does, and those are no faults.
#[unsafe_direct]
pub fn Exception.trap(&self) -> Option[Trap] {
  unsafe {
    let (record, context) = (&*self.record, &*self.context);
    let cause = classify(record.code)?;
    Some(Trap{ cause, pc: context.rip, stack_pointer: context.rsp, address: record.address })
  }
}

fn classify(code: UInt32) -> Option[Cause] {
  match code {
    // An access violation, or a privileged instruction.
    0xC000_0005 | 0xC000_0096 => Some(Cause.Access),
    0xC000_001D => Some(Cause.Instruction),
    // The faults of floats, of integer division, and of several floats at once.
    0xC000_008D..=0xC000_0095 | 0xC000_02B4 | 0xC000_02B5 => Some(Cause.Arithmetic),
    STACK_OVERFLOW => Some(Cause.StackOverflow),
    // Misalignment, a breakpoint, a single step, and a page that could not be read in.
    0x8000_0002..=0x8000_0004 | 0xC000_0006 => Some(Cause.Other),
    _ => None,
  }
}

// Ends a confined block by structured exception handling.
//
// The unwind data of each function that runs a block names `handle_frame`. Windows asks the frames
// in turn, from the fault outwards, so C's own `__except` inside the block has the first word, and
// its `__finally` runs on the way back:
//
//   C function     faults
//   C function     __except declines          then its __finally runs
//   block's body
//   its function   handle_frame unwinds ...   ... and goes on at the checkpoint, with rax = -1
//
// Windows cannot find a frame behind a smashed return address, or behind assembly that has moved
// the stack pointer. `rescue` ends the block in those cases, and leaves every other to the frames.
module runtime.os.dispatch

use runtime.checkpoint;
use runtime.checkpoint.Checkpoint;
use runtime.faults;
use runtime.faults.Trap;
use runtime.heap;
use runtime.os.console;
use runtime.os.exception.CONTINUE_EXECUTION;
use runtime.os.exception.CONTINUE_SEARCH;
use runtime.os.exception.Context;
use runtime.os.exception.Exception;
use runtime.os.exception.Record;
use runtime.os.thread;

/// `DISPATCHER_CONTEXT`. The linker puts a word that is 1 for a task's first frame at `is_root`.
type Dispatch = { before_data: [7]Int; is_root: *UInt32; history: Int; }

/// A whole `CONTEXT`, with the alignment that it needs.
type Registers = { context: Context; vectors: [61]UInt128; }

extern "C" {
  fn AddVectoredExceptionHandler(is_first: Int32, handler: *UInt8) -> Int;
  fn UnhandledExceptionFilter(exception: *Exception) -> Int32;
  fn RtlLookupFunctionEntry(pc: Int, base: *Int, history: Int) -> Int;
  fn RtlVirtualUnwind(
    wanted_handler: Int32,
    base: Int,
    pc: Int,
    function: Int,
    context: *Context,
    handler_data: *Int,
    frame: *Int,
    saved_registers: Int,
  ) -> *UInt8;
  fn RtlUnwindEx(frame: Int, pc: Int, record: *Record, rax: Int, scratch: *Context, history: Int);
}

/// What a frame's handler answers.
const GO_ON: Int32 = 0;
const ASK_THE_NEXT: Int32 = 1;

/// Flags of a record: frames are being removed, and no longer asked.
const UNWINDING: UInt32 = 0x6;
const EXCEPTION_HANDLER: Int32 = 1;

/// What a block gives after a fault.
const FAULTED: Int = -1;
/// The trap, direction and alignment-check flags.
const STRAY_FLAGS: UInt32 = 0x40500;

/// The fault for which `rescue` is walking the stack. A damaged one may make the walk fault too.
#[thread_local] var EXAMINED: Trap;
#[thread_local] var IS_WALKING: Bool;

#[unsafe_direct]
pub fn install() { unsafe { AddVectoredExceptionHandler(0, @function_address(rescue)); } }

/// The linker knows this function by its name. `frame` is the stack pointer of the frame's body.
#[unsafe_direct]
fn handle_frame(record: *Record, frame: Int, context: *Context, dispatch: *Dispatch) -> Int32 {
  let exception = Exception{ record, context };
  let block = checkpoint.INNERMOST;
  unsafe {
    let is_running_here = block != null && (*block).stack_pointer == frame;
    if (*record).flags & UNWINDING != 0 {
      if is_running_here { abandon(&*block); }
    } elif is_running_here && exception.trap() is Some(trap) {
      faults.record(trap);
      RtlUnwindEx(frame, (*block).resume_address, record, FAULTED, context, (*dispatch).history);
    } elif *(*dispatch).is_root == 1 {
      // The thread's first frame would do this, but it is on another stack.
      if UnhandledExceptionFilter(&exception as *Exception) == CONTINUE_EXECUTION { return GO_ON; }
      console.abort((*record).code as Int);
    }
  }
  ASK_THE_NEXT
}

/// C is leaving the block for good, by `longjmp` or for a handler further out.
fn abandon(block: &Checkpoint) {
  checkpoint.INNERMOST = block.outer;
  if block.flags & checkpoint.USES_ARENA != 0 { heap.FENCE = block.fence; }
}

#[unsafe_direct]
fn rescue(exception: *Exception) -> Int32 {
  unsafe {
    let context = &mut *(*exception).context;
    if checkpoint.INNERMOST != null && (*exception).trap() is Some(trap) {
      var is_lost = true;
      if !IS_WALKING {
        EXAMINED = trap;
        IS_WALKING = true;
        is_lost = is_out_of_reach((*checkpoint.INNERMOST).stack_pointer, (*exception).context);
      }
      IS_WALKING = false;
      if is_lost {
        let block = faults.record(EXAMINED);
        context.rsp = (*block).stack_pointer;
        context.rip = (*block).resume_address;
        context.rax = FAULTED;
        context.flags &= ~STRAY_FLAGS;
        return CONTINUE_EXECUTION;
      }
    }
  }
  CONTINUE_SEARCH
}

/// Walks the stack as Windows is about to, and tells whether that misses the frame at `goal`.
#[unsafe_direct]
fn is_out_of_reach(goal: Int, start: *Context) -> Bool {
  let (lowest, highest) = thread.stack_limits();
  // C has switched to a stack of its own, whose faults are its own too.
  if goal < lowest || goal >= highest { return false; }
  unsafe {
    var registers = *(start as *Registers);
    let context = &mut registers.context as *Context;
    var floor = lowest;
    while (*context).rsp >= floor && (*context).rsp <= goal && (*context).rsp % 8 == 0 {
      let is_goal = (*context).rsp == goal;
      floor = (*context).rsp + 8;
      let handler = step_out(context);
      if is_goal { return handler != @function_address(handle_frame); }
      if (*context).rip == 0 { break; }
    }
  }
  true
}

/// Turns a frame's registers into its caller's, and gives its handler or null. Code with no unwind
/// data is taken for a function that has no frame.
#[unsafe_direct]
fn step_out(context: *Context) -> *UInt8 {
  var (base, data, frame) = (0, 0, 0);
  unsafe {
    let pc = (*context).rip;
    let function = RtlLookupFunctionEntry(pc, &mut base as *Int, 0);
    if function == 0 {
      (*context).rip = *((*context).rsp as *Int);
      (*context).rsp += 8;
      return null;
    }
    let (data_out, frame_out) = (&mut data as *Int, &mut frame as *Int);
    RtlVirtualUnwind(EXCEPTION_HANDLER, base, pc, function, context, data_out, frame_out, 0)
  }
}

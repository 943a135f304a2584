// Writes the tables by which Windows walks the stack: `.pdata` gives the range of each function
// that has a frame, and `.xdata` the steps of its prologue, last first. A frame that catches
// faults also names the runtime's handler, and gives it one word.
module selfhost.link.pe.unwind

use selfhost.ir.program.SymbolId;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.Code;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.object.frame.prologue_of;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

/// The entry from C of the handler in runtime/windows/dispatch.xi.
const HANDLER: Str = "runtime.os.dispatch.handle_frame.from_c";

const VERSION: Int = 1;
/// The handler is asked about an exception, and is told when its frame is unwound.
const HANDLER_FLAGS: Int = 3 << 3;
const UWOP_PUSH_NONVOL: Int = 0;
const UWOP_ALLOC_LARGE: Int = 1;
const UWOP_ALLOC_SMALL: Int = 2;
const UWOP_SAVE_XMM128: Int = 8;
const UWOP_SAVE_XMM128_FAR: Int = 9;

const LARGEST_SMALL_FRAME: Int32 = 128;
const LARGEST_SLOT: Int32 = 0xFFFF;

/// What a frame's handler is for. It reads the variant's number.
pub enum Duty { Blocks, TaskRoot }

pub type Handler = { function: SymbolId; duty: Duty; }

/// A library that exports nothing has none, since it prepares no thread for faults.
pub fn find_handler(object: &Object, duty: Duty) -> Option[Handler] {
  for function in object.definitions {
    if object.symbols[function].name == HANDLER { return Some(Handler{ function, duty }); }
  }
  None
}

pub fn add_unwind_codes(object: &mut Object, batches: Slice[Code]) {
  let for_blocks = find_handler(object, Duty.Blocks);
  for code in batches {
    for function in code.functions {
      let steps = code.frames.slice(function.frame);
      let prologue = prologue_of(steps);
      if prologue.is_empty() { continue; }
      let catches = steps.any(|step| step.change is FrameChange.Catches);
      let handler = if catches { for_blocks } else { None };
      describe_function(object, function.symbol, prologue, handler);
    }
  }
}

/// Functions must be described in the order of their addresses.
pub fn describe_function(
  object: &mut Object,
  function: SymbolId,
  prologue: Slice[FrameStep],
  handler: Option[Handler],
)
  requires: prologue[prologue.len() - 1].offset <= 0xFF
{
  let start = object[SectionKind.Unwind].begin_item(4);
  let out = &mut object[SectionKind.Unwind].bytes;
  out.put8(if handler.is_some() { VERSION | HANDLER_FLAGS } else { VERSION });
  out.put8(prologue[prologue.len() - 1].offset);
  out.put16(0);
  for done in 0..prologue.len() { put_step(out, prologue[prologue.len() - 1 - done]); }
  out.set16(start + 2, (out.len() - start - 4) / 2);
  out.align(4);
  if let Some(named) = handler {
    object[SectionKind.Unwind].put_reference(RelocationKind.ImageOffset, named.function, 0);
    object[SectionKind.Unwind].bytes.put32(named.duty as Int);
  }

  let codes = object[SectionKind.Unwind].symbol;
  let size = object.symbols[function].size;
  let index = &mut object[SectionKind.UnwindIndex];
  index.begin_item(4);
  index.put_reference(RelocationKind.ImageOffset, function, 0);
  index.put_reference(RelocationKind.ImageOffset, function, size);
  index.put_reference(RelocationKind.ImageOffset, codes, start);
}

fn put_step(out: &mut Bytes, step: FrameStep) {
  out.put8(step.offset);
  match step.change {
    FrameChange.Push(register) => put_operation(out, UWOP_PUSH_NONVOL, register),
    FrameChange.Allocate(size) if size <= LARGEST_SMALL_FRAME => {
      put_operation(out, UWOP_ALLOC_SMALL, size / 8 - 1);
    }
    FrameChange.Allocate(size) if size / 8 <= LARGEST_SLOT => {
      put_operation(out, UWOP_ALLOC_LARGE, 0);
      out.put16(size / 8);
    }
    FrameChange.Allocate(size) => {
      put_operation(out, UWOP_ALLOC_LARGE, 1);
      out.put32(size);
    }
    FrameChange.SaveVector(register, offset) if offset % 16 == 0 && offset / 16 <= LARGEST_SLOT => {
      put_operation(out, UWOP_SAVE_XMM128, register);
      out.put16(offset / 16);
    }
    FrameChange.SaveVector(register, offset) => {
      put_operation(out, UWOP_SAVE_XMM128_FAR, register);
      out.put32(offset);
    }
    _ => unreachable(),
  }
}

fn put_operation(out: &mut Bytes, operation: Int, detail: Int) {
  out.put8(detail << 4 | operation);
}

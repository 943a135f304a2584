// How a function's instructions change its frame. Both `.eh_frame` and Windows' unwind codes are
// written from this one description. A function that never moves the stack pointer has no steps.
//
//   push rbx       Push(3)
//   sub rsp, 32    Allocate(32)
//   ...
//   add rsp, 32    Release(32)
//   pop rbx        Pop(3)
//   ret            Framed
module selfhost.object.frame

/// Registers are numbered as instructions encode them: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8…
pub enum FrameChange {
  /// Saves a register that the caller expects back.
  Push(register: Int32),
  /// Lowers the stack pointer. A large frame is probed first, without moving it.
  Allocate(size: Int32),
  /// Windows: saves an SSE register at `offset` above the final stack pointer.
  SaveVector(register: Int32, offset: Int32),
  Release(size: Int32),
  Pop(register: Int32),
  /// The code from here on has the whole frame, as after the prologue.
  Framed,
  /// The code from here on has no frame, as on entry.
  Frameless,
  /// The next call is of a confined block, whose faults this frame catches.
  Catches,
}

/// `offset` is the end of the instruction that makes the change. There is one prologue, which on
/// Windows is at the function's start, and any number of epilogues.
pub type FrameStep = { offset: Int32; change: FrameChange; }

pub fn prologue_of(steps: Slice[FrameStep]) -> Slice[FrameStep] {
  var start = 0;
  while start < steps.len() && !steps[start].change.is_prologue() { start += 1; }
  var end = start;
  while end < steps.len() && steps[end].change.is_prologue() { end += 1; }
  steps.slice(start, end)
}

fn FrameChange.is_prologue(&self) -> Bool {
  *self is FrameChange.Push(_) | FrameChange.Allocate(_) | FrameChange.SaveVector(_, _)
}

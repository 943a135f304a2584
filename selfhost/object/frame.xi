// How a function's instructions change its frame. Both `.eh_frame` and Windows' unwind codes are
// written from this one description. A function that never moves the stack pointer has no steps.
//
//   push rbx       Push(3)
//   sub rsp, 32    Allocate(32)
//   ...
//   add rsp, 32    Release(32)
//   pop rbx        Pop(3)
//   ret            Leave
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
  /// Ends an epilogue. The code that follows has the frame that the epilogue began with.
  Leave,
}

/// `offset` is the end of the instruction that makes the change. The prologue comes first and
/// once; any number of epilogues follow.
pub type FrameStep = { offset: Int32; change: FrameChange; }

pub fn FrameChange.is_prologue(&self) -> Bool {
  *self is FrameChange.Push(_) | FrameChange.Allocate(_) | FrameChange.SaveVector(_, _)
}

// The chain of confined blocks that are running on this thread or task.
module runtime.checkpoint

/// Generated code keeps one in the frame of each block's function, and fills in the first two
/// fields. After a fault, the handler goes on from them.
pub type Checkpoint = {
  stack_pointer: Int;
  resume_address: Int;
  flags: Int;
  outer: *Checkpoint;
  /// `arena.SERIAL` when the block began.
  serial: Int;
  /// `heap.FENCE` when the block began, if it has `USES_ARENA`.
  fence: Int;
}

/// The block has had an effect outside itself, and so is not run again.
pub const ACTED: Int = 1;
/// Something outside the block may hold values that it allocated.
pub const STORED: Int = 2;
pub const USES_ARENA: Int = 4;
pub const RETRIED: Int = 8;

#[thread_local] pub var INNERMOST: *Checkpoint;

/// Records an effect that reaches outside every running block.
#[unsafe_direct]
pub fn note_effects(effects: Int) {
  var block = INNERMOST;
  unsafe {
    while block != null {
      (*block).flags |= effects;
      block = (*block).outer;
    }
  }
}

/// For a store through a shared borrow, which the compiler does not see.
#[inline]
pub fn note_store() { if INNERMOST != null { note_effects(ACTED | STORED); } }

/// The same, where what is stored owns no memory.
#[inline]
pub fn note_act() { if INNERMOST != null { note_effects(ACTED); } }

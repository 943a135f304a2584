// Entering, leaving and recovering a confined block. Generated code has this shape:
//
//          enter_block(checkpoint)
//   again: run the body; a fault resumes on the next line
//          if it faulted { if recover_block(checkpoint, ...) { goto again } return the zero }
//          leave_block(checkpoint)
module runtime.confinement

use runtime.arena;
use runtime.checkpoint;
use runtime.checkpoint.Checkpoint;
use runtime.fault_record;
use runtime.fault_record.HardwareFault;
use runtime.faults;
use runtime.faults.Cause;
use runtime.heap;
use runtime.held;
use runtime.os.console;
use runtime.os.fault;
use runtime.stack;
use runtime.start;

#[cfg(heap_check)] use runtime.heap_check as check;
#[cfg(not(heap_check))] use runtime.no_heap_check as check;

/// The compiler makes one for each block.
pub type BlockSite = { description: Str; fault_count: Int; next_noisy: Int; }

const MAY_RETRY: Int = 1;
const RETURNS_FAULT: Int = 2;
const ENDS_MAIN: Int = 4;
const LINES_FOR_EACH_BLOCK: Int = 10;
/// `EX_SOFTWARE`, since the zero that `main` returns would mean success.
const FAULT_STATUS: Int = 70;
/// A function may keep data this far below the stack pointer.
const RED_ZONE: Int = 128;

/// The sites with more faults than lines.
var NOISY: Int;

#[unsafe_direct] #[inline]
pub fn enter_block(block: *Checkpoint) {
  unsafe {
    (*block).flags = 0;
    (*block).outer = checkpoint.INNERMOST;
    (*block).serial = arena.SERIAL;
  }
  checkpoint.INNERMOST = block;
}

#[unsafe_direct] #[inline]
pub fn leave_block(block: *Checkpoint) { checkpoint.INNERMOST = unsafe { (*block).outer }; }

#[unsafe_direct] #[inline]
pub fn enter_arena_block(block: *Checkpoint) {
  if arena.ARENA == null { arena.open(); }
  enter_block(block);
  unsafe {
    (*block).flags = checkpoint.USES_ARENA;
    (*block).fence = heap.FENCE;
  }
  heap.FENCE = heap.RAISED;
}

#[unsafe_direct] #[inline]
pub fn leave_arena_block(block: *Checkpoint) {
  leave_block(block);
  heap.FENCE = unsafe { (*block).fence };
  if !arena.is_empty() { close_arena(block); }
}

/// The values of an inner block that are still alive become the outer block's.
#[unsafe_direct]
fn close_arena(block: *Checkpoint) {
  stack.probe();
  let outermost = heap.FENCE == 0;
  arena.discard(arena.raw(), if outermost { -1 } else { unsafe { (*block).serial } });
  if outermost { arena.keep_survivors(); }
}

#[unsafe_direct]
pub fn note_write(block: *Checkpoint, address: *UInt8, effects: Int) {
  unsafe {
    if (*block).flags & effects == effects { return; }
    let place = address as Int;
    if place < (*block).stack_pointer && place > @return_slot() as Int { return; }
    if arena.ARENA != null {
      if arena.allocated_since(arena.raw(), (*block).serial, place) { return; }
      if arena.allocated_since(arena.values(), (*block).serial, place) { return; }
    }
    (*block).flags |= effects;
  }
}

/// The handler has left the block already, so that an overflow in here goes to the next one out.
#[unsafe_direct] #[cold]
pub fn recover_block(block: *Checkpoint, site: *BlockSite, options: Int) -> Bool {
  fault.restore_guard();
  stack.probe();
  let trap = faults.LAST_TRAP;
  let cause = if trap.cause is Cause.Access && arena.contains(trap.address) {
    Cause.GuardPage
  } else {
    trap.cause
  };
  let flags = unsafe { (*block).flags };
  check.expect_leaks();
  unwind(block, trap.stack_pointer);
  let transient = cause is Cause.Access || cause is Cause.GuardPage;
  if transient && options & MAY_RETRY != 0 && flags & (checkpoint.ACTED | checkpoint.RETRIED) == 0 {
    if flags & checkpoint.USES_ARENA != 0 { enter_arena_block(block); } else { enter_block(block); }
    unsafe { (*block).flags |= checkpoint.RETRIED; }
    return true;
  }
  let retried = flags & checkpoint.RETRIED != 0;
  fault_record.LATEST = HardwareFault{
    signal: cause.name(),
    pc: trap.pc as UInt64,
    retried: retried,
  };
  if options & RETURNS_FAULT == 0 {
    announce(site);
    if options & ENDS_MAIN != 0 { start.FORCED_STATUS = FAULT_STATUS; }
  }
  false
}

/// Gives back what the abandoned frames, from `lowest` up, held.
#[unsafe_direct]
fn unwind(block: *Checkpoint, lowest: Int) {
  unsafe {
    held.release_since((*block).serial, lowest - RED_ZONE, (*block).stack_pointer);
    var outer = (*block).outer;
    while outer != null && (*outer).flags & checkpoint.USES_ARENA == 0 { outer = (*outer).outer; }
    heap.FENCE = if outer == null { 0 } else { heap.RAISED };
    if arena.ARENA == null { return; }
    if (*block).flags & checkpoint.STORED == 0 { arena.discard(arena.values(), (*block).serial); }
  }
  close_arena(block);
}

#[unsafe_direct]
fn announce(site: *BlockSite) {
  unsafe {
    let earlier = @atomic_add(&mut (*site).fault_count as *Int, 1);
    if earlier < LINES_FOR_EACH_BLOCK {
      console.write_error(
        "[fault] " + fault_record.describe_fault() + " in the " + (*site).description + "\n",
      );
    } elif earlier == LINES_FOR_EACH_BLOCK {
      (*site).next_noisy = @atomic_swap(&mut NOISY as *Int, site as Int);
      if (*site).next_noisy == 0 { console.at_exit(@function_address(announce_counts)); }
    }
  }
}

#[unsafe_direct]
fn announce_counts() {
  unsafe {
    var site = NOISY as *BlockSite;
    while site != null {
      let count = (*site).fault_count.to_str();
      console.write_error(
        "[fault] " + count + " faults in all in the " + (*site).description + "\n",
      );
      site = (*site).next_noisy as *BlockSite;
    }
  }
}

#[unsafe_direct] #[allocator]
pub fn move_out(block: *UInt8) -> *UInt8 {
  unsafe {
    if arena.ARENA != null && arena.size_of_block(arena.values(), block as Int) is Some(size) {
      let moved = heap.allocate_main(size);
      @byte_copy(moved, block, size);
      arena.release(block as Int, size);
      return moved;
    }
    block
  }
}

#[unsafe_direct] #[allocator]
pub fn move_text_out(text: &mut Str) {
  unsafe {
    if arena.ARENA == null || !arena.covers(arena.values(), text.owner as Int) { return; }
    stack.probe();
    let fence = heap.FENCE;
    heap.FENCE = 0;
    *text = Str.from_raw(text.bytes, text.length);
    heap.FENCE = fence;
  }
}

/// A closure that a fault abandons is no longer running.
#[inline]
pub fn hold_flag(flag: *Int32) -> Int { held.note(flag, clear_flag) }

#[inline]
pub fn return_flag(ticket: Int) { held.claim(ticket); }

#[unsafe_direct]
fn clear_flag(flag: *Int32) { unsafe { *flag = 0; } }

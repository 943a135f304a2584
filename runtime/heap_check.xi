// The heap's checking mode, for `--check-heap`. It finds double frees, frees of the wrong size,
// writes after a free, and leaks. A read after a free finds poison, which faults as a pointer.
module runtime.heap_check

use runtime.call_sites.Callers;
use runtime.call_sites.Site;
use runtime.count;
use runtime.heap;
use runtime.lock;
use runtime.os.console;
use runtime.os.image;

pub const IS_ON: Bool = true;

type Block = { address: Int; size: Int; origin: Option[Site]; faults_before: Int; }

const POISON: UInt8 = 0xdd;
/// Freed blocks wait this many more frees before they are used again.
const QUARANTINE_LENGTH: Int = 4096;
const LEAKS_SHOWN: Int = 10;

var LIVE: Map[Int, Block];
var QUARANTINE: Vec[Block];
var FREES: Int;
var LOCK: Int32;
var FAULTS: Int;
/// The checker's own allocations are not checked.
#[thread_local] var IS_BUSY: Bool;
/// How many blocks this thread has allocated, and freed, for the library's `ensures`.
#[thread_local] pub var OWN_ALLOCATIONS: Int;
#[thread_local] pub var OWN_FREES: Int;

#[unsafe_direct]
pub fn allocated(address: Int, size: Int) {
  if IS_BUSY { return; }
  OWN_ALLOCATIONS += 1;
  var callers = unsafe { Callers.from(@return_slot()) };
  let block = Block{ address: address, size: size, origin: callers.next(), faults_before: FAULTS };
  enter();
  LIVE.insert(address, block);
  leave();
}

/// Comes before `discarded` or `freed`, which wait for its owner if a block is another arena's.
pub fn count_free() { if !IS_BUSY { OWN_FREES += 1; } }

/// Poisons a block of the guard arena.
pub fn discarded(address: Int, size: Int) {
  if !IS_BUSY { retire(address, size); }
}

/// Poisons a block of the main heap, and frees an older one in its place.
pub fn freed(address: Int, size: Int) {
  if IS_BUSY { return heap.release(address, size); }
  let block = retire(address, size);
  if size > heap.CARVED_LIMIT { return heap.release(address, size); }
  enter();
  var oldest: Option[Block] = None;
  if FREES < QUARANTINE_LENGTH {
    QUARANTINE.push(block);
  } else {
    oldest = Some(QUARANTINE[FREES % QUARANTINE_LENGTH]);
    QUARANTINE[FREES % QUARANTINE_LENGTH] = block;
  }
  FREES += 1;
  leave();
  if oldest is Some(old) {
    require_poison(&old);
    heap.release(old.address, old.size);
  }
}

#[allocator]
pub fn is_allocated(address: Int) -> Bool {
  enter();
  let is_found = LIVE.contains_key(&address);
  leave();
  is_found
}

/// The block that a container holds, if any. The borrow is mutable so that `container` is no mere
/// loan, or copy that was put off: the block is then the borrower's own to free.
#[unsafe_direct] #[allocator]
pub fn block_of[T](container: &mut T) -> Option[Int] {
  let address = unsafe { *(container as *T as *Int) };
  if is_allocated(address) { Some(address) } else { None }
}

/// A fault abandons frames, and what only they held, which may be any block that is alive now.
pub fn expect_leaks() {
  enter();
  FAULTS += 1;
  leave();
}

/// When `main` has returned, reports every block that neither a global nor one of those leads to.
pub fn finish() {
  if count.OTHER_THREADS != count.EXPECTED_THREADS { return; }
  IS_BUSY = true;
  for block in QUARANTINE { require_poison(&block); }
  var unscanned = image.variables();
  for block in LIVE.values() {
    if block.faults_before == FAULTS { continue; }
    LIVE.remove(&block.address);
    unscanned.push((block.address, block.size));
  }
  while let Some((start, size)) = unscanned.pop() { strike_reachable(start, size, &mut unscanned); }
  if LIVE.is_empty() { return; }
  let leaked = LIVE.values();
  for block in leaked.slice(0, leaked.len().min(LEAKS_SHOWN)) {
    console.write_error("leaked: " + block.to_str() + "\n");
  }
  panic("heap check: " + leaked.len().to_str() + " blocks leaked");
}

#[unsafe_direct]
fn strike_reachable(start: Int, size: Int, unscanned: &mut Vec[(Int, Int)]) {
  for index in 0..size / 8 {
    let word = unsafe { (start as *Int)[index] };
    if LIVE.remove(&word) is Some(block) { unscanned.push((block.address, block.size)); }
  }
}

#[unsafe_direct]
fn retire(address: Int, size: Int) -> Block {
  enter();
  let found = LIVE.remove(&address);
  leave();
  let block = found.expect("heap check: a block was freed twice, or never allocated");
  if heap.class_of(size) != heap.class_of(block.size) {
    panic("heap check: " + block.to_str() + " were freed as " + size.to_str());
  }
  unsafe { @byte_set(address as *UInt8, POISON, block.size); }
  block
}

#[unsafe_direct]
fn require_poison(block: &Block) {
  for offset in 0..block.size {
    if unsafe { (block.address as *UInt8)[offset] } != POISON {
      panic("heap check: " + block.to_str() + " were written after they were freed");
    }
  }
}

fn Block.to_str(&self) -> Str {
  self.size.to_str() + " bytes" + match self.origin {
    Some(site) => " allocated at " + site.to_str(),
    None => "",
  }
}

#[unsafe_direct]
fn enter() {
  IS_BUSY = true;
  unsafe { lock.acquire(&mut LOCK as *Int32); }
}

#[unsafe_direct]
fn leave() {
  unsafe { lock.release(&mut LOCK as *Int32); }
  IS_BUSY = false;
}

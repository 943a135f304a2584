// The main heap: a free list for each size class and thread.
//
// A caller always knows the size of the block that it frees, so blocks have no header. Those of up
// to `CARVED_LIMIT` bytes are carved from segments, whose first word names the heap that owns it:
//
//   | owner | ... | 24 24 24 24 | 640 640 | 24 24 24 24 | not yet carved ... |
//   ^ block & -SEGMENT_SIZE
//
// One comparison with that word sends both another thread's blocks and a guard arena's to the slow
// path. Larger blocks are mappings of their own. A block is aligned to 16 if its size is.
module runtime.heap

use runtime.os.memory;
use runtime.stack;

#[cfg(heap_check)] use runtime.heap_check as check;
#[cfg(not(heap_check))] use runtime.no_heap_check as check;

pub const SEGMENT_SIZE: Int = 32 << 20;
pub const CARVED_LIMIT: Int = 256 << 10;
pub const PAGE_SIZE: Int = 4096;
pub const HUGE_PAGE_SIZE: Int = 2 << 20;
pub const CLASS_COUNT: Int = 220;
/// The first word of a segment that belongs to a guard arena.
pub const GUARDED: Int = -1;
/// The value of `FENCE` while an `unsafe` block runs. It is above every address.
pub const RAISED: Int = 1 << 62;

const SMALL_LIMIT: Int = 512;
const SIZE_LIMIT: Int = 1 << 46;
const CACHE_LIMIT: Int = 64 << 20;
/// A segment that is readied in vain then adds at most a third to a heap.
const LARGE_HEAP_SEGMENTS: Int = 3;

/// What outlives a thread, for the next one to take over.
type Heap = {
  /// Blocks that other threads have freed.
  returned: [CLASS_COUNT]Int;
  /// The free lists, while no thread has this heap.
  parked: [CLASS_COUNT]Int;
  next_parked: *Heap;
  /// What is left of the newest segment.
  top: Int;
  limit: Int;
  filled_segments: Int;
  /// Bytes of freed mappings in the free lists.
  cached: Int;
  /// Bytes that may be carved before another of those mappings is given back.
  credit: Int;
}

/// The guard arena, reached indirectly so that a program with no `unsafe` block leaves it out.
pub type Diversion = {
  allocate: fn(Int) -> Int;
  release: fn(Int, Int);
  holds: fn(Int, Int) -> Bool;
}

pub var DIVERSION: Diversion;
/// A free block is used only if it lies above this, so raising it diverts every allocation.
#[thread_local] pub var FENCE: Int;
#[thread_local] var FREE: [CLASS_COUNT]Int;
#[thread_local] var HEAP: *Heap;
pub var EXPECTS_GROWTH: Bool;
var READY_SEGMENT: fn(Int);
var PARKED: *Heap;
var PARKED_LOCK: Int;

#[unsafe_direct] #[inline]
#[allocator]
pub fn allocate(size: Int) -> *UInt8 {
  unsafe {
    if !check.IS_ON && size as UInt <= SMALL_LIMIT as UInt {
      let block = FREE[(size + 7) >> 3];
      if block > FENCE {
        FREE[(size + 7) >> 3] = *(block as *Int);
        return block as *UInt8;
      }
    }
    allocate_slowly(size)
  }
}

#[unsafe_direct] #[inline]
#[allocator]
pub fn deallocate(block: *UInt8, size: Int) {
  unsafe {
    if !check.IS_ON
      && size as UInt <= SMALL_LIMIT as UInt
      && owner_of(block as Int) == HEAP as Int
    {
      push_free(block as Int, (size + 7) >> 3);
    } else {
      deallocate_slowly(block as Int, size);
    }
  }
}

/// Stands for the storage of an empty container, and remembers which heap that would come from.
#[unsafe_direct] #[inline]
pub fn no_block() -> *UInt8 { unsafe { (FENCE + 16) as *UInt8 } }

/// Allocates from the heap that `block` came from. With a size of 0, it came from `no_block`.
#[unsafe_direct]
#[allocator]
pub fn allocate_beside(block: *UInt8, block_size: Int, size: Int) -> *UInt8 {
  unsafe {
    if FENCE == 0 { return allocate(size); }
    let guarded = if block_size == 0 {
      block as Int >= RAISED
    } else {
      in_arena(block, block_size)
    };
    if guarded { allocate(size) } else { allocate_main(size) }
  }
}

#[unsafe_direct]
#[allocator]
pub fn reallocate(block: *UInt8, old_size: Int, size: Int) -> *UInt8 {
  unsafe {
    if old_size == 0 { return allocate_beside(block, 0, size); }
    stack.probe();
    let old_class = class_of(old_size);
    let class = class_of(size);
    if class == old_class && !check.IS_ON { return block; }
    let can_remap = !check.IS_ON && old_size >= HUGE_PAGE_SIZE && size > old_size;
    // Copying into a block that is waiting costs less than clearing fresh pages.
    if can_remap && FREE[class] == 0 && !is_guarded(block as Int, old_size) {
      let moved = memory.grow(block as Int, size_of_class(old_class), size_of_class(class));
      return or_out_of_memory(moved) as *UInt8;
    }
    let moved = allocate_beside(block, old_size, size);
    @byte_copy(moved, block, if size < old_size { size } else { old_size });
    deallocate(block, old_size);
    moved
  }
}

/// Whether `block` will be discarded with an `unsafe` block that is running on this thread.
#[unsafe_direct]
#[allocator]
pub fn in_arena(block: *UInt8, size: Int) -> Bool {
  let address = unsafe { block as Int };
  FENCE != 0 && is_guarded(address, size) && (DIVERSION.holds)(address, size)
}

/// The bytes that `count` values take. A count that no heap could hold is a panic.
#[inline]
pub fn array_size[T](count: Int) -> Int {
  if sizeof[T]() > 0 && count as UInt > (SIZE_LIMIT / sizeof[T]()) as UInt { out_of_memory(); }
  count * sizeof[T]()
}

/// Classes are 8 bytes apart up to `SMALL_LIMIT`, and then four to each doubling.
pub fn class_of(size: Int) -> Int {
  if size as UInt <= SMALL_LIMIT as UInt { return (size + 7) >> 3; }
  if size as UInt > SIZE_LIMIT as UInt { out_of_memory(); }
  let shift = 61 - @leading_zeros(size - 1);
  33 + 4 * shift + ((size - 1) >> shift)
}

pub fn size_of_class(class: Int) -> Int {
  if class == 0 { return 8; }
  if class <= 64 { return class * 8; }
  (5 + ((class - 65) & 3)) << (7 + ((class - 65) >> 2))
}

/// Address space for one segment, or for a larger block that starts like one.
pub fn reserve_segment(size: Int) -> Int {
  (or_out_of_memory(memory.reserve(size + SEGMENT_SIZE)) + SEGMENT_SIZE - 1) & -SEGMENT_SIZE
}

pub fn commit(address: Int, size: Int) {
  if !memory.commit(address, size) { out_of_memory(); }
}

pub fn or_out_of_memory(address: Int) -> Int {
  if address == 0 { out_of_memory(); }
  address
}

#[cold]
fn out_of_memory() -> ! { panic("out of memory") }

#[unsafe_direct] #[inline]
fn owner_of(block: Int) -> Int { unsafe { *((block & -SEGMENT_SIZE) as *Int) } }

/// An arena never starts a large block at the start of a page, and the main heap always does.
pub fn is_guarded(block: Int, size: Int) -> Bool {
  if size > CARVED_LIMIT { block & (PAGE_SIZE - 1) != 0 } else { owner_of(block) == GUARDED }
}

#[unsafe_direct] #[inline]
fn push_free(block: Int, class: Int) {
  unsafe { *(block as *Int) = FREE[class]; }
  FREE[class] = block;
}

#[unsafe_direct] #[cold]
fn allocate_slowly(size: Int) -> *UInt8 {
  unsafe { if FENCE != 0 { (DIVERSION.allocate)(size) as *UInt8 } else { allocate_main(size) } }
}

/// Allocates outside the guard arena, for what must keep its identity.
#[unsafe_direct]
#[allocator]
pub fn allocate_main(size: Int) -> *UInt8 {
  unsafe {
    let class = class_of(size);
    if FREE[class] == 0 { refill(class); }
    let block = FREE[class];
    FREE[class] = *(block as *Int);
    if size > CARVED_LIMIT { (*HEAP).cached -= size_of_class(class); }
    check.allocated(block, size);
    block as *UInt8
  }
}

#[unsafe_direct] #[cold]
fn refill(class: Int) {
  stack.probe();
  if HEAP == null { attach(); }
  let size = size_of_class(class);
  unsafe {
    let returned = &mut (*HEAP).returned[class] as *Int;
    if size > CARVED_LIMIT {
      let block = or_out_of_memory(memory.map(size));
      if size >= HUGE_PAGE_SIZE { memory.prefer_huge_pages(block, size); }
      push_free(block, class);
      (*HEAP).cached += size;
    } elif @atomic_load(returned) != 0 {
      FREE[class] = @atomic_swap(returned, 0);
    } else {
      let length = if size < PAGE_SIZE { PAGE_SIZE - PAGE_SIZE % size } else { size };
      let start = carve((length + 15) & -16);
      var block = start + length;
      while block > start {
        block -= size;
        push_free(block, class);
      }
    }
  }
}

#[unsafe_direct]
fn carve(length: Int) -> Int {
  unsafe {
    // A heap that has turned to small blocks does not also keep its old mappings.
    if (*HEAP).cached > 0 {
      (*HEAP).credit -= length;
      if (*HEAP).credit < -HUGE_PAGE_SIZE { (*HEAP).credit += evict(); }
    }
    if (*HEAP).limit - (*HEAP).top < length {
      let segment = new_segment(0);
      *(segment as *Int) = HEAP as Int;
      (*HEAP).top = segment + 64;
      (*HEAP).limit = segment + SEGMENT_SIZE;
      (*HEAP).filled_segments += 1;
      if EXPECTS_GROWTH && (*HEAP).filled_segments >= LARGE_HEAP_SEGMENTS {
        READY_SEGMENT(segment);
      }
    }
    (*HEAP).top += length;
    (*HEAP).top - length
  }
}

fn new_segment(huge_from: Int) -> Int {
  let segment = reserve_segment(SEGMENT_SIZE);
  commit(segment, SEGMENT_SIZE);
  memory.prefer_huge_pages(segment + huge_from, SEGMENT_SIZE - huge_from);
  segment
}

#[unsafe_direct] #[cold]
fn deallocate_slowly(block: Int, size: Int) {
  check.count_free();
  if is_guarded(block, size) {
    (DIVERSION.release)(block, size);
  } else {
    check.freed(block, size);
  }
}

/// Frees a block of the main heap.
#[unsafe_direct]
pub fn release(block: Int, size: Int) {
  let class = class_of(size);
  unsafe {
    if size > CARVED_LIMIT {
      release_mapping(block, class);
    } elif owner_of(block) == HEAP as Int {
      push_free(block, class);
    } else {
      push_shared(&mut (*(owner_of(block) as *Heap)).returned[class] as *Int, block);
    }
  }
}

#[unsafe_direct]
fn release_mapping(block: Int, class: Int) {
  let size = size_of_class(class);
  unsafe {
    if HEAP == null || size > CACHE_LIMIT / 2 { return memory.release(block, size); }
    while (*HEAP).cached + size > CACHE_LIMIT { evict(); }
    push_free(block, class);
    (*HEAP).cached += size;
  }
}

/// Gives the largest freed mapping back to the system, and tells its size.
#[unsafe_direct]
fn evict() -> Int {
  var class = CLASS_COUNT - 1;
  while FREE[class] == 0 { class -= 1; }
  let (stale, size) = (FREE[class], size_of_class(class));
  unsafe {
    FREE[class] = *(stale as *Int);
    (*HEAP).cached -= size;
  }
  memory.release(stale, size);
  size
}

/// Adds to a list that any thread may add to, and that its owner only ever takes whole.
#[unsafe_direct]
pub fn push_shared(list: *Int, block: Int) {
  unsafe {
    loop {
      let head = @atomic_load(list);
      *(block as *Int) = head;
      if @atomic_compare_swap(list, head, block) == head { return; }
    }
  }
}

/// For a program that is sure to fill a huge page: threads that start from now on begin with one.
/// `ready` is given each segment that a large heap adds.
pub fn expect_growth(ready: fn(Int)) {
  READY_SEGMENT = ready;
  EXPECTS_GROWTH = true;
}

/// Gives this thread a parked heap, or a new one. A new one starts on small pages, which are
/// cheaper for a program that never fills them.
#[unsafe_direct] #[cold]
fn attach() {
  unsafe {
    lock_parked();
    HEAP = PARKED;
    if HEAP != null { PARKED = (*HEAP).next_parked; }
    @atomic_store(&mut PARKED_LOCK as *Int, 0);
    if HEAP == null {
      let segment = new_segment(HUGE_PAGE_SIZE);
      HEAP = (segment + 64) as *Heap;
      *(segment as *Int) = HEAP as Int;
      (*HEAP).top = segment + if EXPECTS_GROWTH { HUGE_PAGE_SIZE } else { HUGE_PAGE_SIZE / 2 };
      (*HEAP).limit = segment + SEGMENT_SIZE;
    }
    FREE = (*HEAP).parked;
    memory.at_thread_exit(@function_address(detach));
  }
}

#[unsafe_direct]
fn detach(unused: *UInt8) {
  unsafe {
    (*HEAP).parked = FREE;
    @byte_set(&mut FREE[0] as *Int, 0, CLASS_COUNT * 8);
    lock_parked();
    (*HEAP).next_parked = PARKED;
    PARKED = HEAP;
    @atomic_store(&mut PARKED_LOCK as *Int, 0);
    HEAP = null;
  }
}

#[unsafe_direct]
fn lock_parked() {
  unsafe { while @atomic_swap(&mut PARKED_LOCK as *Int, 1) != 0 {} }
}

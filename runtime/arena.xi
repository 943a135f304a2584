// The guard arena: where a thread or task allocates while an `unsafe` block runs.
//
// An arena has one region for values and one for raw allocations. Each is made of segments whose
// data lies between inaccessible pages, with a word of bookkeeping for every 32 bytes beyond them:
//
//   | header | guard | data ... not yet committed | guard | notes |
//
// A region lists the blocks that running confined blocks have allocated and not freed, each with a
// serial number, so the end of a confined block costs only what is still alive. Raw blocks are then
// discarded. A value that is alive has left by some route, and is struck from the list: it stays
// where it is, as a survivor, until its owner frees it.
module runtime.arena

use runtime.heap;
use runtime.heap.Diversion;
use runtime.lock;
use runtime.os.memory;
use runtime.stack;

#[cfg(heap_check)] use runtime.heap_check as check;
#[cfg(not(heap_check))] use runtime.no_heap_check as check;

/// `marker` is `heap.GUARDED`. A large block has a segment to itself, and its note here.
type Header = { marker: Int; region: *Region; is_large: Bool; note: Int; }

type Live = { block: Int; size: Int; serial: Int; }

type Reservation = { start: Int; length: Int; segment: Int; }

/// A block's note is its place in `live`, or minus its size if it is a survivor, or the next free
/// block of its class.
pub type Region = {
  live: Vec[Live];
  free: [CARVED_CLASSES]Int;
  top: Int;
  committed: Int;
  limit: Int;
  /// Blocks freed by other threads and tasks. Each holds its size in its second word.
  returned: Int;
  reservations: Vec[Reservation];
}

pub type Arena = { values: Region; raw: Region; next_idle: *Arena; }

const CARVED_CLASSES: Int = 101;
const GRANULE: Int = 32;
const GUARD_SIZE: Int = 1 << 20;
const DATA_END: Int = 24 << 20;
const NOTES_START: Int = 25 << 20;
const COMMIT_STEP: Int = 256 << 10;
/// How many of its newest allocations a confined block looks through for an address.
const SEARCH_LIMIT: Int = 256;

/// Null until this thread or task first needs one.
#[thread_local] pub var ARENA: *Arena;
/// Counts this thread's allocations in an arena, and the locks that it takes in a confined block.
#[thread_local] pub var SERIAL: Int;
#[thread_local] var RETIRES_AT_EXIT: Bool;
var IDLE: *Arena;
var IDLE_LOCK: Int32;

/// Gives this thread or task an idle arena, or a new one.
#[unsafe_direct] #[cold]
pub fn open() {
  stack.probe();
  unsafe {
    lock.acquire(&mut IDLE_LOCK as *Int32);
    ARENA = IDLE;
    if ARENA != null {
      IDLE = (*ARENA).next_idle;
    } else {
      @ptr_write(&mut heap.DIVERSION as *Diversion, Diversion{
        allocate: allocate_value,
        release: release_value,
        holds: holds,
      });
      ARENA = heap.allocate_main(sizeof[Arena]()) as *Arena;
      @byte_set(ARENA, 0, sizeof[Arena]());
    }
    lock.release(&mut IDLE_LOCK as *Int32);
    if !RETIRES_AT_EXIT { memory.at_thread_exit(@function_address(retire)); }
    RETIRES_AT_EXIT = true;
  }
}

/// Passes the arena on, with its survivors, when its thread or task ends.
#[unsafe_direct]
pub fn retire(unused: *UInt8) {
  if ARENA == null { return; }
  unsafe {
    lock.acquire(&mut IDLE_LOCK as *Int32);
    (*ARENA).next_idle = IDLE;
    IDLE = ARENA;
    lock.release(&mut IDLE_LOCK as *Int32);
  }
  ARENA = null;
}

#[unsafe_direct] #[inline]
pub fn values() -> *Region { unsafe { &mut (*ARENA).values as *Region } }

#[unsafe_direct] #[inline]
pub fn raw() -> *Region { unsafe { &mut (*ARENA).raw as *Region } }

/// The heap may let a value grow to the end of its class without telling the arena.
fn allocate_value(size: Int) -> Int { allocate(values(), heap.size_of_class(heap.class_of(size))) }

/// A value with no bytes was given a block of the smallest class.
fn release_value(block: Int, size: Int) { release(block, size.max(heap.size_of_class(0))); }

#[unsafe_direct] #[allocator]
pub fn allocate(region: *Region, size: Int) -> Int {
  stack.probe();
  unsafe {
    var block = 0;
    if size > heap.CARVED_LIMIT {
      block = map_large(region, size);
    } else {
      let class = class_of(size);
      if (*region).free[class] == 0 { refill(region, class); }
      block = (*region).free[class];
      (*region).free[class] = *note_of(block);
    }
    *note_of(block) = (*region).live.len();
    SERIAL += 1;
    check.allocated(block, size);
    (*region).live.push(Live{ block: block, size: size, serial: SERIAL });
    block
  }
}

/// Frees a block of any arena, on any thread.
#[unsafe_direct] #[allocator]
pub fn release(block: Int, size: Int) {
  stack.probe();
  unsafe {
    let region = (*header_of(block)).region;
    if ARENA == null || (region != values() && region != raw()) {
      (block as *Int)[1] = size;
      return heap.push_shared(&mut (*region).returned as *Int, block);
    }
    check.discarded(block, size);
    let place = *note_of(block);
    if place >= 0 {
      let last = (*region).live.pop().unwrap();
      if last.block != block {
        (*region).live[place] = last;
        *note_of(last.block) = place;
      }
    }
    if size > heap.CARVED_LIMIT { return unmap_large(region, block); }
    *note_of(block) = (*region).free[class_of(size)];
    (*region).free[class_of(size)] = block;
  }
}

#[unsafe_direct]
fn holds(block: Int, size: Int) -> Bool {
  unsafe { (*header_of(block)).region == values() && *note_of(block) >= 0 }
}

/// The size of the block that starts at `address`, if that is in `region`.
#[unsafe_direct]
pub fn size_of_block(region: *Region, address: Int) -> Option[Int] {
  if !covers(region, address) { return None; }
  unsafe {
    let note = *note_of(address);
    Some(if note < 0 { -note } else { (*region).live[note].size })
  }
}

/// Whether `address` is in this thread's or task's arena, or in its guards.
pub fn contains(address: Int) -> Bool {
  ARENA != null && (covers(raw(), address) || covers(values(), address))
}

/// Whether `address` is in one of the region's segments, or in their guards.
#[unsafe_direct]
pub fn covers(region: *Region, address: Int) -> Bool {
  unsafe {
    for reservation in (*region).reservations {
      if (address - reservation.start) as UInt < reservation.length as UInt { return true; }
    }
  }
  false
}

/// True only if `address` is within a block allocated since `serial`.
#[unsafe_direct]
pub fn allocated_since(region: *Region, serial: Int, address: Int) -> Bool {
  unsafe {
    let count = (*region).live.len();
    for back in 0..count.min(SEARCH_LIMIT) {
      let entry = (*region).live[count - 1 - back];
      if entry.serial <= serial { break; }
      if (address - entry.block) as UInt < entry.size as UInt { return true; }
    }
  }
  false
}

/// Frees the blocks allocated since `serial`.
#[unsafe_direct]
pub fn discard(region: *Region, serial: Int) {
  take_returned(region);
  unsafe {
    while (*region).live.last() is Some(entry) && entry.serial > serial {
      release(entry.block, entry.size);
    }
  }
}

/// Makes a survivor of every live value, when the outermost `unsafe` block ends.
#[unsafe_direct]
pub fn keep_survivors() {
  unsafe {
    for entry in (*values()).live { *note_of(entry.block) = -entry.size; }
    (*values()).live.clear();
  }
}

#[unsafe_direct] #[inline]
pub fn is_empty() -> Bool { unsafe { (*ARENA).values.live.len() | (*ARENA).raw.live.len() == 0 } }

fn class_of(size: Int) -> Int { heap.class_of((size + GRANULE - 1) & -GRANULE) }

#[unsafe_direct] #[inline]
fn header_of(block: Int) -> *Header { unsafe { (block & -heap.SEGMENT_SIZE) as *Header } }

#[unsafe_direct] #[inline]
fn note_of(block: Int) -> *Int {
  unsafe {
    let header = header_of(block);
    if (*header).is_large { return &mut (*header).note as *Int; }
    (header as Int + NOTES_START + ((block - header as Int) >> 2)) as *Int
  }
}

#[unsafe_direct]
fn take_returned(region: *Region) {
  unsafe {
    if @atomic_load(&mut (*region).returned as *Int) == 0 { return; }
    var block = @atomic_swap(&mut (*region).returned as *Int, 0);
    while block != 0 {
      let next = *(block as *Int);
      release(block, (block as *Int)[1]);
      block = next;
    }
  }
}

#[unsafe_direct]
fn refill(region: *Region, class: Int) {
  take_returned(region);
  let size = heap.size_of_class(class);
  unsafe {
    if (*region).free[class] != 0 { return; }
    if (*region).limit - (*region).top < size {
      let segment = new_segment(region, heap.SEGMENT_SIZE, false);
      (*region).top = segment + GUARD_SIZE;
      (*region).committed = segment + GUARD_SIZE;
      (*region).limit = segment + DATA_END;
    }
    let block = (*region).top;
    (*region).top += size;
    if (*region).top > (*region).committed {
      heap.commit((*region).committed, COMMIT_STEP);
      heap.commit(note_of((*region).committed) as Int, COMMIT_STEP >> 2);
      (*region).committed += COMMIT_STEP;
    }
    (*region).free[class] = block;
  }
}

#[unsafe_direct] #[cold]
fn new_segment(region: *Region, size: Int, is_large: Bool) -> Int {
  let length = size + heap.SEGMENT_SIZE;
  let start = heap.or_out_of_memory(memory.reserve(length));
  let segment = start.next_multiple_of(heap.SEGMENT_SIZE);
  heap.commit(segment, heap.PAGE_SIZE);
  unsafe {
    *(segment as *Header) = Header{
      marker: heap.GUARDED,
      region: region,
      is_large: is_large,
      note: 0,
    };
    (*region).reservations.push(Reservation{ start: start, length: length, segment: segment });
  }
  segment
}

/// The block ends as near to the guard as `heap.is_guarded` allows.
#[cold]
fn map_large(region: *Region, size: Int) -> Int {
  take_returned(region);
  let length = (heap.array_size[UInt8](size) + 16).next_multiple_of(heap.PAGE_SIZE);
  let data = new_segment(region, length + 2 * GUARD_SIZE, true) + GUARD_SIZE;
  heap.commit(data, length);
  (data + length - size) & -16
}

#[unsafe_direct] #[cold]
fn unmap_large(region: *Region, block: Int) {
  unsafe {
    var index = (*region).reservations.len() - 1;
    while (*region).reservations[index].segment != header_of(block) as Int { index -= 1; }
    let reservation = (*region).reservations.swap_remove(index);
    memory.release(reservation.start, reservation.length);
  }
}

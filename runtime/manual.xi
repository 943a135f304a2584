// `@alloc` and its kin. Their memory is C's, so it outlives every block, and failure gives null.
module runtime.manual

use runtime.libc;

/// What `malloc` guarantees. A block aligned further lies within a larger one, whose address is in
/// the word before it.
const NATURAL_ALIGN: UInt64 = 16;
const LARGEST: UInt64 = 1 << 47;

#[unsafe_direct] #[allocator]
pub fn manual_allocate(size: UInt64, align: UInt64) -> *UInt8 {
  if align.count_ones() != 1 { panic("an alignment must be a power of two"); }
  if size == 0 || size > LARGEST || align > LARGEST { return null; }
  unsafe {
    if align <= NATURAL_ALIGN { return libc.malloc(size as Int); }
    let outer = libc.malloc((size + align) as Int);
    if outer == null { return null; }
    let block = ((outer as UInt64 + align) & ~(align - 1)) as **UInt8;
    block[-1] = outer;
    block as *UInt8
  }
}

#[unsafe_direct] #[allocator]
pub fn manual_allocate_zeroed(size: UInt64, align: UInt64) -> *UInt8 {
  let block = manual_allocate(size, align);
  unsafe {
    if block != null { @byte_set(block, 0, size); }
    block
  }
}

#[unsafe_direct] #[allocator]
pub fn manual_free(block: *UInt8, size: UInt64, align: UInt64) {
  if block == null { return; }
  unsafe { libc.free(if align <= NATURAL_ALIGN { block } else { (block as **UInt8)[-1] }); }
}

/// A new size of zero frees the block.
#[unsafe_direct] #[allocator]
pub fn manual_reallocate(block: *UInt8, old_size: UInt64, align: UInt64, size: UInt64) -> *UInt8 {
  let moved = manual_allocate(size, align);
  unsafe {
    if moved != null && block != null { @byte_copy(moved, block, old_size.min(size)); }
    if moved != null || size == 0 { manual_free(block, old_size, align); }
    moved
  }
}

/// Only shrinking is sure not to move a block.
pub fn manual_resize(block: *UInt8, old_size: UInt64, align: UInt64, size: UInt64) -> Bool {
  block != null && size > 0 && size <= old_size
}

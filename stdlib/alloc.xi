// Memory that is freed by hand. Inside an `unsafe` block it comes from the guard arena, and goes
// when the block ends. Elsewhere it is C's.
module xiom.alloc

use runtime.arena;
use runtime.checkpoint;
use runtime.heap;
use runtime.libc;

#[cfg(heap_check)] use runtime.heap_check;

/// A size, and what the address must be a multiple of.
pub type Layout = { size: Int; align: Int; }

/// Why an allocation failed.
pub type AllocError = { message: Str; }

/// The allocator behind `alloc`.
pub type GlobalAlloc = {}

/// A source of raw memory.
pub interface Allocator {
  fn allocate(&self, layout: Layout) -> Result[*UInt8, AllocError];
  fn allocate_zeroed(&self, layout: Layout) -> Result[*UInt8, AllocError];
  fn deallocate(&self, block: *UInt8, layout: Layout);
  fn grow(&self, block: *UInt8, old: Layout, new: Layout) -> Result[*UInt8, AllocError];
  fn shrink(&self, block: *UInt8, old: Layout, new: Layout) -> Result[*UInt8, AllocError];
}

/// What every block is aligned to. `@alloc` gives more.
const MAX_ALIGN: Int = 16;

/// `size` bytes that nobody has written. Never null: running out of memory is a panic.
#[unsafe_direct] #[allocator]
pub fn alloc(size: Int) -> *UInt8
  requires: size > 0
{
  unsafe {
    if heap.FENCE != 0 { return arena.allocate(arena.raw(), size) as *UInt8; }
    heap.or_out_of_memory(libc.malloc(size) as Int) as *UInt8
  }
}

/// `size` zero bytes.
#[unsafe_direct] #[allocator]
pub fn alloc_zeroed(size: Int) -> *UInt8
  requires: size > 0
  ensures: result != null
{
  unsafe {
    let block = alloc(size);
    @byte_set(block, 0, size);
    block
  }
}

/// Frees a block from `alloc` or from C's `malloc`.
#[unsafe_direct] #[allocator]
pub unchecked fn free(block: *UInt8)
  requires: block != null
{
  unsafe {
    let running = checkpoint.INNERMOST;
    if arena.ARENA != null && arena.size_of_block(arena.raw(), block as Int) is Some(size) {
      if running != null && !arena.allocated_since(arena.raw(), (*running).serial, block as Int) {
        checkpoint.note_effects(checkpoint.ACTED);
      }
      arena.release(block as Int, size);
    } else {
      checkpoint.note_effects(checkpoint.ACTED);
      libc.free(block);
    }
  }
}

/// A block of `new_size` bytes that starts with those of `block`, which is freed.
#[unsafe_direct]
pub unchecked fn realloc(block: *UInt8, old_size: Int, new_size: Int) -> *UInt8
  requires: new_size > 0
  ensures: result != null
{
  unsafe {
    let moved = alloc(new_size);
    if block != null {
      @byte_copy(moved, block, old_size.min(new_size));
      free(block);
    }
    moved
  }
}

pub use xiom.alloc.realloc as realloc_sized;

/// The same as `free`.
#[unsafe_direct]
pub unchecked fn dealloc(block: *UInt8, size: Int)
  requires: block != null
{
  unsafe { free(block); }
}

/// A block for `layout`.
#[unsafe_direct]
pub fn alloc_layout(layout: Layout) -> *UInt8
  requires: layout.align <= MAX_ALIGN
{
  unsafe { alloc(layout.size) }
}

/// The same as `free`.
#[unsafe_direct]
pub unchecked fn dealloc_layout(block: *UInt8, layout: Layout)
  requires: block != null
{
  unsafe { free(block); }
}

/// `size` bytes, aligned to 8.
pub fn Layout.new(size: Int) -> Layout
  ensures: result.size == size && result.align.is_power_of_two()
{
  Layout{ size: size, align: 8 }
}

/// The same size with another alignment.
pub fn Layout.with_align(&self, align: Int) -> Layout
  requires: align.is_power_of_two()
{
  Layout{ size: self.size, align: align }
}

/// The size, rounded up to the alignment.
pub fn Layout.padded_size(&self) -> Int
  ensures: result >= self.size && result % self.align == 0
{
  self.size.next_multiple_of(self.align)
}

fn Layout.check(&self) -> Result[(), AllocError] {
  if self.size <= 0 { return Err(AllocError{ message: "the size must be positive" }); }
  if self.align > MAX_ALIGN {
    return Err(AllocError{ message: "the alignment must be at most 16" });
  }
  Ok(())
}

/// The message.
pub fn AllocError.to_str(&self) -> Str
  ensures: result == self.message
{
  self.message
}

/// The allocator behind `alloc`. To ask for it allocates nothing.
pub fn global_alloc() -> GlobalAlloc
  ensures: heap_check.OWN_ALLOCATIONS == heap_check.OWN_ALLOCATIONS@pre
{
  GlobalAlloc{}
}

/// A block for `layout`.
#[unsafe_direct]
pub fn GlobalAlloc.allocate(&self, layout: Layout) -> Result[*UInt8, AllocError]
  ensures: result.is_ok() == layout.check().is_ok()
{
  unsafe {
    layout.check()?;
    Ok(alloc(layout.size))
  }
}

/// A block of zeros for `layout`.
#[unsafe_direct]
pub fn GlobalAlloc.allocate_zeroed(&self, layout: Layout) -> Result[*UInt8, AllocError]
  ensures: result.is_ok() == layout.check().is_ok()
{
  unsafe {
    layout.check()?;
    Ok(alloc_zeroed(layout.size))
  }
}

/// Frees a block.
#[unsafe_direct]
pub unchecked fn GlobalAlloc.deallocate(&self, block: *UInt8, layout: Layout)
  requires: block != null
{
  unsafe { free(block); }
}

/// Moves a block to one of another layout.
#[unsafe_direct]
pub unchecked fn GlobalAlloc.grow(
  &self,
  block: *UInt8,
  old: Layout,
  new: Layout,
) -> Result[*UInt8, AllocError]
  ensures: result.is_ok() == new.check().is_ok()
{
  unsafe {
    new.check()?;
    Ok(realloc(block, old.size, new.size))
  }
}

/// The same as `grow`.
#[unsafe_direct]
pub unchecked fn GlobalAlloc.shrink(
  &self,
  block: *UInt8,
  old: Layout,
  new: Layout,
) -> Result[*UInt8, AllocError]
  ensures: result is Ok(moved) => moved != null
{
  unsafe { self.grow(block, old, new) }
}

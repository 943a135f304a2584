// Pages of memory. Each function that gives an address gives 0 on failure.
module runtime.os.memory

extern "C" {
  fn mmap(
    address: Int,
    size: Int,
    protection: Int32,
    flags: Int32,
    file: Int32,
    offset: Int,
  ) -> Int;
  fn mremap(address: Int, old_size: Int, size: Int, flags: Int32) -> Int;
  fn munmap(address: Int, size: Int) -> Int32;
  fn mprotect(address: Int, size: Int, protection: Int32) -> Int32;
  fn madvise(address: Int, size: Int, advice: Int32) -> Int32;
  fn __cxa_thread_atexit_impl(action: *UInt8, argument: *UInt8, in_module: *UInt8) -> Int32;
}

const PROT_NONE: Int32 = 0;
const PROT_READ_WRITE: Int32 = 3;
const MAP_PRIVATE_ANONYMOUS: Int32 = 0x22;
const MAP_NORESERVE: Int32 = 0x4000;
const MREMAP_MAYMOVE: Int32 = 1;
const MADV_HUGEPAGE: Int32 = 14;

fn or_zero(address: Int) -> Int { if address == -1 { 0 } else { address } }

/// Address space that faults until it is committed.
#[unsafe_direct]
pub fn reserve(size: Int) -> Int {
  unsafe { or_zero(mmap(0, size, PROT_NONE, MAP_PRIVATE_ANONYMOUS | MAP_NORESERVE, -1, 0)) }
}

/// Makes reserved pages usable. They start as zeros.
#[unsafe_direct]
pub fn commit(address: Int, size: Int) -> Bool {
  unsafe { mprotect(address, size, PROT_READ_WRITE) == 0 }
}

/// Reserves and commits.
#[unsafe_direct]
pub fn map(size: Int) -> Int {
  unsafe { or_zero(mmap(0, size, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0)) }
}

/// Lengthens what `map` gave, and may move it.
#[unsafe_direct]
pub fn grow(address: Int, old_size: Int, size: Int) -> Int {
  unsafe { or_zero(mremap(address, old_size, size, MREMAP_MAYMOVE)) }
}

/// Gives back the whole of what `reserve` or `map` gave.
#[unsafe_direct]
pub fn release(address: Int, size: Int) { unsafe { munmap(address, size); } }

#[unsafe_direct]
pub fn prefer_huge_pages(address: Int, size: Int) {
  unsafe { madvise(address, size, MADV_HUGEPAGE); }
}

/// Calls the C function `action`, with one unused argument, when this thread ends, whoever
/// started it. The last one asked for runs first.
#[unsafe_direct]
pub fn at_thread_exit(action: *UInt8) {
  unsafe { __cxa_thread_atexit_impl(action, null, action); }
}

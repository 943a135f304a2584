// Pages of memory. Each function that gives an address gives 0 on failure.
module runtime.os.memory

extern "C" {
  fn VirtualAlloc(address: Int, size: Int, action: Int32, protection: Int32) -> Int;
  fn VirtualFree(address: Int, size: Int, action: Int32) -> Int32;
  fn GetModuleHandleExW(flags: Int32, address: *Int32, handle: *Int) -> Int32;
  fn FlsAlloc(callback: *UInt8) -> Int32;
  fn FlsSetValue(index: Int32, value: Int) -> Int32;
  fn RtlDllShutdownInProgress() -> UInt8;
}

pub extern "C" {
  /// The linker supplies it. A cast would bring all that callbacks need into every build.
  fn xiom_call(function: *UInt8, argument: *UInt8) -> Int32;
}

const MEM_COMMIT: Int32 = 0x1000;
const MEM_RESERVE: Int32 = 0x2000;
const MEM_RELEASE: Int32 = 0x8000;
const PAGE_NOACCESS: Int32 = 0x1;
const PAGE_READWRITE: Int32 = 0x4;
const PAGE_GUARD: Int32 = 0x100;
const PIN_BY_ADDRESS: Int32 = 5;

pub const PAGE_SIZE: Int = 4096;

/// One more than the number of the fiber-local slot whose callback sees threads end.
var EXIT_SLOT: Int32;
#[thread_local] var EXIT_ACTIONS: [8]*UInt8;
#[thread_local] var EXIT_ACTION_COUNT: Int;

/// Address space that faults until it is committed.
#[unsafe_direct]
pub fn reserve(size: Int) -> Int { unsafe { VirtualAlloc(0, size, MEM_RESERVE, PAGE_NOACCESS) } }

/// Makes reserved pages usable. They start as zeros.
#[unsafe_direct]
pub fn commit(address: Int, size: Int) -> Bool {
  unsafe { VirtualAlloc(address, size, MEM_COMMIT, PAGE_READWRITE) != 0 }
}

/// Makes a page of a stack the one at which the stack next grows, or overflows.
#[unsafe_direct]
pub fn guard(page: Int) {
  unsafe { VirtualAlloc(page, PAGE_SIZE, MEM_COMMIT, PAGE_READWRITE | PAGE_GUARD); }
}

/// Reserves and commits.
#[unsafe_direct]
pub fn map(size: Int) -> Int {
  unsafe { VirtualAlloc(0, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE) }
}

/// Lengthens what `map` gave, and may move it.
#[unsafe_direct]
pub fn grow(address: Int, old_size: Int, size: Int) -> Int {
  let moved = map(size);
  if moved == 0 { return 0; }
  unsafe { @byte_copy(moved as *UInt8, address as *UInt8, old_size); }
  release(address, old_size);
  moved
}

/// Gives back the whole of what `reserve` or `map` gave.
#[unsafe_direct]
pub fn release(address: Int, size: Int) { unsafe { VirtualFree(address, 0, MEM_RELEASE); } }

/// Only a hint, which Windows takes from no ordinary process.
pub fn prefer_huge_pages(address: Int, size: Int) {}

/// Keeps a DLL loaded for good, as it must be once Windows holds the address of a callback in it.
#[unsafe_direct]
pub fn pin_module() {
  var handle = 0;
  unsafe { GetModuleHandleExW(PIN_BY_ADDRESS, &EXIT_SLOT as *Int32, &mut handle as *Int); }
}

/// Stage 0 builds programs of one thread, which ends with the process.
#[cfg(stage0)]
pub fn at_thread_exit(action: *UInt8) {}

/// Calls the C function `action`, with one unused argument, when this thread ends, whoever
/// started it. The last one asked for runs first.
#[cfg(not(stage0))]
#[unsafe_direct]
pub fn at_thread_exit(action: *UInt8) {
  EXIT_ACTIONS[EXIT_ACTION_COUNT] = action;
  EXIT_ACTION_COUNT += 1;
  unsafe {
    let slot = &mut EXIT_SLOT as *Int32;
    if @atomic_load(slot) == 0 {
      pin_module();
      @atomic_compare_swap(slot, 0, FlsAlloc(@function_address(end_thread)) + 1);
    }
    FlsSetValue(@atomic_load(slot) - 1, 1);
  }
}

/// As a process ends, Windows first ends its other threads, with their locks still held.
#[cfg(not(stage0))]
#[unsafe_direct]
fn end_thread(unused: Int) {
  if unsafe { RtlDllShutdownInProgress() } != 0 { return; }
  while EXIT_ACTION_COUNT > 0 {
    EXIT_ACTION_COUNT -= 1;
    unsafe { xiom_call(EXIT_ACTIONS[EXIT_ACTION_COUNT], null); }
  }
}

// Threads, and waiting on a word of memory.
module runtime.os.thread

use runtime.os.clock;
use runtime.os.error;
use runtime.os.file;

extern "C" {
  fn CreateThread(
    security: Int,
    stack_size: Int,
    entry: *UInt8,
    argument: *UInt8,
    flags: Int32,
    id: Int,
  ) -> Int;
  fn WaitForSingleObject(handle: Int, milliseconds: UInt32) -> Int32;
  fn SwitchToThread() -> Int32;
  fn GetActiveProcessorCount(group: UInt16) -> Int32;
  fn WaitOnAddress(word: *Int32, expected: *Int32, size: Int, milliseconds: UInt32) -> Int32;
  fn WakeByAddressSingle(word: *Int32);
  fn WakeByAddressAll(word: *Int32);
  fn GetCurrentThreadStackLimits(lowest: *Int, highest: *Int);
}

const STACK_SIZE_IS_A_RESERVATION: Int32 = 0x10000;
/// What the fault handler keeps for itself at the end of a stack.
const GUARD_SIZE: Int = 128 << 10;
const ALL_GROUPS: UInt16 = 0xFFFF;
const FOR_EVER: UInt32 = 0xFFFF_FFFF;

/// Words of the thread's environment block.
pub const HANDLER_LIST: Int = 0;
pub const STACK_TOP: Int = 1;
pub const STACK_LIMIT: Int = 2;
pub const STACK_BASE: Int = 0x28F;

/// Calls the C function `entry` with `argument` on a new thread, whose stack takes memory only as
/// it is used. Gives a handle to `join` or `detach`.
#[unsafe_direct]
pub fn start(entry: *UInt8, argument: *UInt8, stack_size: Int) -> Result[Int, Int] {
  let handle = unsafe {
    CreateThread(0, stack_size + GUARD_SIZE, entry, argument, STACK_SIZE_IS_A_RESERVATION, 0)
  };
  error.require(handle)?;
  Ok(handle)
}

/// Waits for a thread or a process.
#[unsafe_direct]
pub fn wait_for_end(handle: Int) { unsafe { WaitForSingleObject(handle, FOR_EVER); } }

pub fn join(handle: Int) {
  wait_for_end(handle);
  detach(handle);
}

pub fn detach(handle: Int) { file.close_file(handle); }

#[unsafe_direct]
pub fn yield_now() { unsafe { SwitchToThread(); } }

/// How many processors this process may use.
#[unsafe_direct]
pub fn processor_count() -> Int { unsafe { (GetActiveProcessorCount(ALL_GROUPS) as Int).max(1) } }

/// Sleeps while `*word` is `expected`, for at most `nanoseconds` unless that is negative. It may
/// also return for no reason.
#[unsafe_direct]
pub fn wait(word: *Int32, expected: Int32, nanoseconds: Int) {
  let limit = if nanoseconds < 0 { FOR_EVER } else { clock.milliseconds(nanoseconds) };
  unsafe { WaitOnAddress(word, &expected as *Int32, 4, limit); }
}

#[unsafe_direct]
pub fn wake_one(word: *Int32) { unsafe { WakeByAddressSingle(word); } }

#[unsafe_direct]
pub fn wake_all(word: *Int32) { unsafe { WakeByAddressAll(word); } }

/// The ends of the running thread's or task's stack.
#[unsafe_direct]
pub fn stack_limits() -> (Int, Int) {
  var lowest = 0;
  var highest = 0;
  unsafe { GetCurrentThreadStackLimits(&mut lowest as *Int, &mut highest as *Int); }
  (lowest, highest)
}

/// What Windows keeps for the running thread.
#[cfg(not(stage0))]
#[unsafe_direct] #[inline]
pub fn environment_block() -> *Int {
  var address = 0;
  unsafe {
    asm("mov {0}, [gs:0x30]" : "=r"(address));
    address as *Int
  }
}

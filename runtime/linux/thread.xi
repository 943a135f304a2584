// Threads, and waiting on a word of memory.
module runtime.os.thread

use runtime.os.clock;
use runtime.os.clock.Timespec;

type Attributes = { words: [8]Int; }

extern "C" {
  fn pthread_attr_init(attributes: *Attributes) -> Int32;
  fn pthread_attr_setstacksize(attributes: *Attributes, size: Int) -> Int32;
  fn pthread_attr_setguardsize(attributes: *Attributes, size: Int) -> Int32;
  fn pthread_attr_destroy(attributes: *Attributes) -> Int32;
  fn pthread_create(
    thread: *Int,
    attributes: *Attributes,
    start: *UInt8,
    argument: *UInt8,
  ) -> Int32;
  fn pthread_join(thread: Int, result: *Int) -> Int32;
  fn pthread_detach(thread: Int) -> Int32;
  fn sched_yield() -> Int32;
  fn sched_getaffinity(process: Int32, size: Int, mask: *UInt64) -> Int32;
  fn syscall(number: Int, word: *Int32, operation: Int, value: Int, timeout: *Timespec) -> Int;
}

const GUARD_SIZE: Int = 64 << 10;
const SYS_FUTEX: Int = 202;
const FUTEX_WAIT_PRIVATE: Int = 128;
const FUTEX_WAKE_PRIVATE: Int = 129;

/// Calls the C function `entry` with `argument` on a new thread, whose stack takes memory only as
/// it is used. Gives a handle to `join` or `detach`.
#[unsafe_direct]
pub fn start(entry: *UInt8, argument: *UInt8, stack_size: Int) -> Result[Int, Int] {
  var handle = 0;
  unsafe {
    var storage = @zeroed(Attributes);
    let attributes = &mut storage as *Attributes;
    pthread_attr_init(attributes);
    pthread_attr_setstacksize(attributes, stack_size);
    pthread_attr_setguardsize(attributes, GUARD_SIZE);
    let failure = pthread_create(&mut handle as *Int, attributes, entry, argument) as Int;
    pthread_attr_destroy(attributes);
    if failure == 0 { Ok(handle) } else { Err(failure) }
  }
}

#[unsafe_direct]
pub fn join(handle: Int) { unsafe { pthread_join(handle, null); } }

#[unsafe_direct]
pub fn detach(handle: Int) { unsafe { pthread_detach(handle); } }

#[unsafe_direct]
pub fn yield_now() { unsafe { sched_yield(); } }

/// How many processors this process may use.
#[unsafe_direct]
pub fn processor_count() -> Int {
  var mask: [128]UInt64;
  unsafe { sched_getaffinity(0, 128 * 8, &mut mask[0] as *UInt64); }
  var count = 0;
  for word in mask { count += word.count_ones(); }
  count.max(1)
}

/// Sleeps while `*word` is `expected`, for at most `nanoseconds` unless that is negative. It may
/// also return for no reason.
#[unsafe_direct]
pub fn wait(word: *Int32, expected: Int32, nanoseconds: Int) {
  let limit = clock.timespec(nanoseconds);
  unsafe {
    let timeout = if nanoseconds < 0 { 0 as *Timespec } else { &limit as *Timespec };
    syscall(SYS_FUTEX, word, FUTEX_WAIT_PRIVATE, expected, timeout);
  }
}

#[unsafe_direct]
pub fn wake_one(word: *Int32) { unsafe { syscall(SYS_FUTEX, word, FUTEX_WAKE_PRIVATE, 1, null); } }

#[unsafe_direct]
pub fn wake_all(word: *Int32) {
  unsafe { syscall(SYS_FUTEX, word, FUTEX_WAKE_PRIVATE, 0x7fffffff, null); }
}

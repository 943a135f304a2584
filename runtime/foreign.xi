// What generated code needs where XIOM and C call each other.
module runtime.foreign

use runtime.checkpoint;
use runtime.count;
use runtime.held;
use runtime.os.fault;

/// The ticket of a call from C that is inside another.
const NESTED: Int = -1;

#[thread_local] var KNOWN_THREAD: Bool;
/// Whether some thread is in a call from C that uses unshareable globals, and whether this one is.
var GLOBALS_TAKEN: Int32;
#[thread_local] var HAS_GLOBALS: Bool;

pub fn terminate_text(text: &Str) -> Str { text.terminated() }

/// A C string that lasts as long as `kept`.
#[unsafe_direct]
pub fn keep_c_text(text: Str, kept: &mut Vec[Str]) -> *UInt8 {
  unsafe {
    if kept.get_ref(kept.len() - 1) is Some(last) && *last == text { return last.bytes; }
    let terminated = text.terminated();
    if terminated.owner != null { kept.push(terminated); }
    terminated.bytes
  }
}

#[unsafe_direct]
pub fn text_from_c(bytes: *UInt8) -> Str {
  if bytes == null { "" } else { unsafe { Str.from_cstring(bytes) } }
}

/// A thread of C's may arrive while another is midway through a plain count, so counts are atomic
/// from the start.
pub fn expect_calls_from_c() {
  count.EXPECTED_THREADS = 1;
  count.add_threads(1);
}

#[inline]
pub fn enter_from_c(effects: Int) {
  if !KNOWN_THREAD { adopt_thread(); }
  if effects != 0 && checkpoint.INNERMOST != null { checkpoint.note_effects(effects); }
}

/// Nothing tells when a thread of C's is done with XIOM, so it counts as running from here on.
#[cold]
fn adopt_thread() {
  KNOWN_THREAD = true;
  if fault.watch_guest_thread() { count.add_threads(1); }
}

#[unsafe_direct]
pub fn claim_globals() -> Int {
  if HAS_GLOBALS { return NESTED; }
  let flag = unsafe { &mut GLOBALS_TAKEN as *Int32 };
  if unsafe { @atomic_swap(flag, 1) } != 0 {
    panic("C called XIOM on two threads at once, in code whose globals are not safe to share");
  }
  HAS_GLOBALS = true;
  held.note(flag, free_globals)
}

#[unsafe_direct]
pub fn return_globals(ticket: Int) {
  if ticket != NESTED && held.claim(ticket) {
    free_globals(unsafe { &mut GLOBALS_TAKEN as *Int32 });
  }
}

#[unsafe_direct]
fn free_globals(flag: *Int32) {
  HAS_GLOBALS = false;
  unsafe { @atomic_store(flag, 0); }
}

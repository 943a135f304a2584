// What generated code needs where XIOM and C call each other.
module runtime.foreign

use runtime.checkpoint;
use runtime.count;
use runtime.os.fault;

#[thread_local] var KNOWN_THREAD: Bool;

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
  if fault.watch_thread() { count.add_threads(1); }
}

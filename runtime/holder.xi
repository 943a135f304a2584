// Which thread holds a lock, so that one that would wait for itself panics instead.
//
// Only the holder writes its number in a lock, and it is erased before the lock is released. So a
// thread that reads its own number there does hold the lock.
module runtime.holder

var LAST_NUMBER: Int32;
/// 0 until the thread first uses a lock. Unlike the runtime's, it also tells C's threads apart.
#[thread_local] var NUMBER: Int32;

#[unsafe_direct] #[inline]
fn own_number() -> Int32 {
  if NUMBER == 0 { NUMBER = unsafe { @atomic_add(&mut LAST_NUMBER as *Int32, 1) } + 1; }
  NUMBER
}

/// Call after taking a lock that was free.
#[unsafe_direct] #[inline]
pub fn record(holder: *Int32) { unsafe { *holder = own_number(); } }

/// Call before releasing a lock.
#[unsafe_direct] #[inline]
pub fn erase(holder: *Int32) { unsafe { *holder = 0; } }

/// Call before waiting for a lock.
#[unsafe_direct] #[cold]
pub fn refuse_to_wait_for_self(holder: *Int32) {
  if unsafe { @atomic_load(holder) } == own_number() {
    panic("this thread already holds the lock, and would wait for it for ever");
  }
}

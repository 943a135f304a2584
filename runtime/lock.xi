// A lock in one word, which is 0 when free, 1 when held, and 2 when a thread may be waiting.
module runtime.lock

use runtime.os.thread;

const SPINS: Int = 100;

#[unsafe_direct] #[inline]
pub fn try_acquire(word: *Int32) -> Bool { unsafe { @atomic_compare_swap(word, 0, 1) == 0 } }

#[inline]
pub fn acquire(word: *Int32) { if !try_acquire(word) { contend(word); } }

#[unsafe_direct] #[cold]
fn contend(word: *Int32) {
  unsafe {
    for _ in 0..SPINS { if @atomic_load(word) == 0 && try_acquire(word) { return; } }
    while @atomic_swap(word, 2) != 0 { thread.wait(word, 2, -1); }
  }
}

#[unsafe_direct] #[inline]
pub fn release(word: *Int32) { unsafe { if @atomic_swap(word, 0) == 2 { thread.wake_one(word); } } }

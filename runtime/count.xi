// Reference counts, which pay for atomic instructions only while a second thread exists.
module runtime.count

/// How many threads may be running beside the first.
pub var OTHER_THREADS: Int;
/// How many of those only stand for threads that C might start.
pub var EXPECTED_THREADS: Int;
#[thread_local] pub var THREAD_NUMBER: Int;

#[inline]
pub fn thread_number() -> Int { THREAD_NUMBER }

#[unsafe_direct]
pub fn add_threads(count: Int) {
  unsafe { let _ = @atomic_add(&mut OTHER_THREADS as *Int, count); }
}

#[unsafe_direct] #[inline]
pub fn retain(count: *Int) {
  unsafe { if OTHER_THREADS == 0 { *count += 1; } else { let _ = @atomic_add(count, 1); } }
}

/// Gives up one reference. True if it was the last.
#[unsafe_direct] #[inline]
pub fn release(count: *Int) -> Bool {
  unsafe {
    if *count == 1 { return true; }
    if OTHER_THREADS != 0 { return @atomic_add(count, -1) == 1; }
    *count -= 1;
    false
  }
}

#[cfg(not(stage0))]
#[unsafe_direct] #[inline]
pub fn is_unique(count: *Int) -> Bool { unsafe { *count == 1 } }

/// Stage 0 copies without counting.
#[cfg(stage0)]
pub fn is_unique(count: *Int) -> Bool { false }

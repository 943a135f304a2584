// Older spellings in `xiom.sync`, and two counters that are plain values.
module xiom.older.sync

use xiom.sync.atomic.AtomicInt;
use xiom.sync.meeting.Barrier;

#[cfg(heap_check)] use runtime.threads;

/// Permits, counted by one thread.
pub type Semaphore = { count: Int; max: Int; }

/// Steps that remain, counted by one thread.
pub type CountDownLatch = { remaining: Int; }

/// The value now.
pub fn atomic_load(atomic: &AtomicInt) -> Int
  ensures: threads.is_alone() => result == atomic.load()
{
  atomic.load()
}

/// Sets the value.
pub fn atomic_store(atomic: &AtomicInt, value: Int)
  ensures: threads.is_alone() => atomic.load() == value
{
  atomic.swap(value);
}

/// Sets the value, and gives the old one.
pub fn atomic_exchange(atomic: &AtomicInt, value: Int) -> Int
  ensures: threads.is_alone() => result == atomic.load()@pre && atomic.load() == value
{
  atomic.swap(value)
}

/// Sets the value to `new` if it is `expected`. True if it did.
pub fn atomic_compare_exchange(atomic: &AtomicInt, expected: Int, new: Int) -> Bool
  ensures: threads.is_alone() => result == (atomic.load()@pre == expected)
  ensures: threads.is_alone() => atomic.load() == if result { new } else { atomic.load()@pre }
{
  atomic.compare_exchange(expected, new)
}

/// Adds, and gives the new value.
pub fn atomic_add(atomic: &AtomicInt, amount: Int) -> Int
  ensures: threads.is_alone() => result == atomic.load()@pre + amount && result == atomic.load()
{
  atomic.fetch_add(amount) + amount
}

/// Subtracts, and gives the new value.
pub fn atomic_sub(atomic: &AtomicInt, amount: Int) -> Int
  ensures: threads.is_alone() => result == atomic.load()@pre - amount && result == atomic.load()
{
  atomic.fetch_sub(amount) - amount
}

/// Adds, and gives the old value.
pub fn atomic_fetch_add(atomic: &AtomicInt, amount: Int) -> Int
  ensures: threads.is_alone() => result == atomic.load()@pre && atomic.load() == result + amount
{
  atomic.fetch_add(amount)
}

/// Subtracts, and gives the old value.
pub fn atomic_fetch_sub(atomic: &AtomicInt, amount: Int) -> Int
  ensures: threads.is_alone() => result == atomic.load()@pre && atomic.load() == result - amount
{
  atomic.fetch_sub(amount)
}

/// So many permits, all free.
pub fn sem_new(permits: Int) -> Semaphore
  ensures: sem_available(&result) == permits
{
  Semaphore{ count: permits, max: permits }
}

/// How many permits are free.
pub fn sem_available(semaphore: &Semaphore) -> Int
  ensures: result <= semaphore.max
{
  semaphore.count
}

/// Takes a permit, if one is free.
pub fn sem_try_acquire(semaphore: &mut Semaphore) -> Bool
  ensures: semaphore.count == semaphore.count@pre - result as Int
{
  if semaphore.count <= 0 { return false; }
  semaphore.count -= 1;
  true
}

/// The same as `sem_try_acquire`: no other thread could free a permit meanwhile.
pub fn sem_acquire(semaphore: &mut Semaphore) -> Bool
  ensures: semaphore.count == semaphore.count@pre - result as Int
{
  sem_try_acquire(semaphore)
}

/// Gives a permit back.
pub fn sem_release(semaphore: &mut Semaphore)
  ensures: semaphore.count <= semaphore.max
{
  semaphore.count = (semaphore.count + 1).min(semaphore.max);
}

/// So many steps remain.
pub fn cdl_new(count: Int) -> CountDownLatch
  ensures: cdl_is_zero(&result) == (count <= 0)
{
  CountDownLatch{ remaining: count }
}

/// Whether no step remains.
pub fn cdl_is_zero(latch: &CountDownLatch) -> Bool
  ensures: result != (latch.remaining > 0)
{
  latch.remaining <= 0
}

/// Counts one step.
pub fn cdl_count_down(latch: &mut CountDownLatch)
  ensures: latch.remaining >= 0
{
  latch.remaining = (latch.remaining - 1).max(0);
}

/// Returns if no step remains. Otherwise it panics, as no other thread could count one.
pub fn cdl_wait_spin(latch: &CountDownLatch)
  ensures: cdl_is_zero(latch)
{
  if !cdl_is_zero(latch) {
    panic("this wait can never end: only this thread can count the latch down");
  }
}

/// A barrier for `count` threads.
pub fn barrier_new(count: Int) -> Barrier
  requires: count > 0
{
  Barrier.new(count)
}

/// Waits for the others. True for the last to arrive.
pub fn barrier_wait(barrier: &Barrier) -> Bool
  ensures: barrier.count == 1 => result
{
  barrier.wait()
}

/// Starts a new round.
pub fn barrier_reset(barrier: &Barrier)
  ensures: barrier.round.lock().number > barrier.round.lock().number@pre
{
  barrier.reset();
}

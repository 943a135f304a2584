// A value that many threads may read, or one may change. Readers never wait for a writer that is
// itself waiting, so a thread may take the lock for reading twice.
module xiom.sync.rwlock

use runtime.checkpoint;
use runtime.held;
use runtime.holder;
use runtime.os.thread;
use runtime.stack;
use xiom.mem;
use xiom.sync.arc.Arc;

/// `holders` is the number of readers, or `WRITER`. `first_holder` is known until any of them leaves.
type Locked[T] = { holders: Int32; sleepers: Int32; first_holder: Int32; value: T; }

/// A lock, and the value that it guards.
#[opaque] #[cell] #[synchronised]
pub type RwLock[T] = { state: Arc[Locked[T]]; }

/// The value of a `RwLock`, which nobody can change until this is dropped.
#[opaque] #[view] #[wrapper]
pub type ReadGuard[T] = { state: *Locked[T]; ticket: Int; }

/// The value of a `RwLock`, which nobody else can use until this is dropped.
#[opaque] #[view] #[wrapper]
pub type WriteGuard[T] = { state: *Locked[T]; ticket: Int; }

const WRITER: Int32 = -1;

/// An open lock around `value`. Readers share it, so it must be `Sync`.
pub fn RwLock[T].new(value: T) -> RwLock[T]
  ensures: result.state.strong_count() == 1
{
  require_sync(&value);
  RwLock[T]{ state: Arc.new(Locked[T]{ holders: 0, sleepers: 0, first_holder: 0, value: value }) }
}

fn require_sync[T: Sync](value: &T) {}

/// Waits until no writer holds the lock, and takes it for reading. Panics if this thread is the writer.
pub fn RwLock[T].read(&self) -> ReadGuard[T]
  ensures: holders_of(result.state) > 0
{
  self.for_reading(true).unwrap()
}

/// Takes the lock for reading, if no writer holds it.
pub fn RwLock[T].try_read(&self) -> Option[ReadGuard[T]]
  ensures: result is Some(guard) => holders_of(guard.state) > 0
{
  self.for_reading(false)
}

/// Waits until nobody holds the lock, and takes it for writing. Panics if this thread is the writer,
/// or has been the only reader.
pub fn RwLock[T].write(&self) -> WriteGuard[T]
  ensures: holders_of(result.state) == WRITER
{
  self.for_writing(true).unwrap()
}

/// Takes the lock for writing, if nobody holds it.
pub fn RwLock[T].try_write(&self) -> Option[WriteGuard[T]]
  ensures: result is Some(guard) => holders_of(guard.state) == WRITER
{
  self.for_writing(false)
}

fn RwLock[T].snapshot(&self) -> T { self.read().get() }

#[unsafe_direct]
fn RwLock[T].for_reading(&self, waits: Bool) -> Option[ReadGuard[T]] {
  let locked = self.state.as_ptr();
  let ticket = acquire(unsafe { locked as *Int32 }, false, waits)?;
  Some(ReadGuard[T]{ state: locked, ticket: ticket })
}

#[unsafe_direct]
fn RwLock[T].for_writing(&self, waits: Bool) -> Option[WriteGuard[T]] {
  let locked = self.state.as_ptr();
  let ticket = acquire(unsafe { locked as *Int32 }, true, waits)?;
  Some(WriteGuard[T]{ state: locked, ticket: ticket })
}

#[unsafe_direct]
fn acquire(holders: *Int32, writes: Bool, waits: Bool) -> Option[Int] {
  stack.probe();
  checkpoint.note_store();
  unsafe {
    loop {
      let seen = @atomic_load(holders);
      if seen == 0 || (seen > 0 && !writes) {
        let wanted = if writes { WRITER } else { seen + 1 };
        if @atomic_compare_swap(holders, seen, wanted) == seen {
          if seen == 0 { holder.record(holders + 2); }
          return Some(held.note(holders, release));
        }
      } elif waits {
        holder.refuse_to_wait_for_self(holders + 2);
        @atomic_add(holders + 1, 1);
        thread.wait(holders, seen, -1);
        @atomic_add(holders + 1, -1);
      } else {
        return None;
      }
    }
  }
}

#[unsafe_direct]
fn release(holders: *Int32) {
  unsafe {
    holder.erase(holders + 2);
    let step: Int32 = if @atomic_load(holders) == WRITER { 1 } else { -1 };
    if @atomic_add(holders, step) + step == 0 && @atomic_load(holders + 1) != 0 {
      thread.wake_all(holders);
    }
  }
}

#[unsafe_direct]
fn unlock[T](locked: *Locked[T], ticket: Int) {
  if held.claim(ticket) { unsafe { release(locked as *Int32); } }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn ReadGuard[T].deref(&self) -> &T
  ensures: holders_of(self.state) > 0
{
  unsafe { &(*self.state).value }
}

/// A copy of the value.
#[lends]
pub fn ReadGuard[T].get(&self) -> T
  ensures: holders_of(self.state) > 0
{
  @copy(*self.deref())
}

impl Drop for ReadGuard[T] {
  fn drop(&mut self) { unlock(self.state, self.ticket); }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn WriteGuard[T].deref(&self) -> &T
  ensures: holders_of(self.state) == WRITER
{
  unsafe { &(*self.state).value }
}

/// Borrows the value, to change it.
#[unsafe_direct] #[inline]
pub fn WriteGuard[T].deref_mut(&mut self) -> &mut T
  ensures: holders_of(self.state)@pre == WRITER
{
  unsafe { &mut (*self.state).value }
}

/// A copy of the value.
#[lends]
pub fn WriteGuard[T].get(&self) -> T
  ensures: holders_of(self.state) == WRITER
{
  @copy(*self.deref())
}

/// The same as `deref_mut`.
pub fn WriteGuard[T].get_mut(&mut self) -> &mut T
  ensures: holders_of(self.state)@pre == WRITER
{
  self.deref_mut()
}

/// Replaces the value.
pub fn WriteGuard[T].set(&mut self, value: T)
  ensures: holders_of(self.state) == WRITER
{
  mem.replace(self.deref_mut(), value);
}

impl Drop for WriteGuard[T] {
  fn drop(&mut self) { unlock(self.state, self.ticket); }
}

#[unsafe_direct]
fn holders_of[T](state: *Locked[T]) -> Int32 { unsafe { @atomic_load(state as *Int32) } }

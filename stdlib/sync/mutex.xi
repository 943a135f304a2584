// A value that one thread at a time may use, and waiting for it to change.
module xiom.sync.mutex

use runtime.checkpoint;
use runtime.held;
use runtime.holder;
use runtime.lock as raw_lock;
use runtime.os.thread;
use runtime.stack;
use xiom.mem;
use xiom.sync.arc.Arc;

#[cfg(heap_check)] use runtime.threads;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

type Locked[T] = { word: Int32; holder: Int32; value: T; }

/// A lock, and the value that it guards.
#[opaque] #[cell] #[synchronised]
pub type Mutex[T] = { state: Arc[Locked[T]]; }

/// The value of a `Mutex`, which stays locked until this is dropped.
#[opaque] #[view] #[wrapper]
pub type MutexGuard[T] = { word: *Int32; contents: *T; ticket: Int; }

/// Lets threads sleep until another says that something has changed.
#[opaque] #[cell] #[synchronised]
pub type Condvar = { state: Arc[Waiting]; }

type Waiting = { notices: Int32; sleepers: Int32; }

/// An open lock around `value`.
pub fn Mutex[T].new(value: T) -> Mutex[T]
  ensures: result.state.strong_count() == 1
{
  Mutex[T]{ state: Arc.new(Locked[T]{ word: 0, holder: 0, value: value }) }
}

/// Waits for the lock, and takes it. Panics if this thread already holds it.
#[unsafe_direct]
pub fn Mutex[T].lock(&self) -> MutexGuard[T]
  ensures: is_locked(result.word)
{
  stack.probe();
  unsafe { acquire(self.state.as_ptr() as *Int32); }
  self.guard()
}

/// Takes the lock, if it is free.
#[unsafe_direct]
pub fn Mutex[T].try_lock(&self) -> Option[MutexGuard[T]]
  ensures: result is Some(guard) => is_locked(guard.word)
{
  stack.probe();
  let taken = unsafe { try_acquire(self.state.as_ptr() as *Int32) };
  if taken { Some(self.guard()) } else { None }
}

fn Mutex[T].snapshot(&self) -> T { self.lock().get() }

#[cfg(heap_check)]
fn Mutex[T].sample(&self) -> Sample { Sample.of[T](self.lock().deref()) }

/// Puts in a new value, and gives back the old one.
pub fn Mutex[T].replace(&self, value: T) -> T
  ensures: threads.is_alone()
    => Sample.of(&result) == self.sample()@pre && self.sample() == Sample.of(&value)@pre
{
  var access = self.lock();
  mem.replace(access.deref_mut(), value)
}

/// A copy of the value, since other handles may remain.
pub fn Mutex[T].into_inner(&self) -> T
  ensures: threads.is_alone() => Sample.of(&result) == self.sample()
{
  let access = self.lock();
  access.get()
}

#[unsafe_direct]
fn Mutex[T].guard(&self) -> MutexGuard[T] {
  checkpoint.note_store();
  unsafe {
    let locked = self.state.as_ptr();
    let word = &mut (*locked).word as *Int32;
    MutexGuard[T]{
      word: word,
      contents: &mut (*locked).value as *T,
      ticket: held.note(word, release),
    }
  }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn MutexGuard[T].deref(&self) -> &T
  ensures: is_locked(self.word)
{
  unsafe { &*self.contents }
}

/// Borrows the value, to change it.
#[unsafe_direct] #[inline]
pub fn MutexGuard[T].deref_mut(&mut self) -> &mut T
  ensures: is_locked(self.word)@pre
{
  unsafe { &mut *self.contents }
}

/// A copy of the value.
#[lends]
pub fn MutexGuard[T].get(&self) -> T
  ensures: is_locked(self.word)
{
  @copy(*self.deref())
}

/// The same as `deref_mut`.
pub fn MutexGuard[T].get_mut(&mut self) -> &mut T
  ensures: is_locked(self.word)@pre
{
  self.deref_mut()
}

/// Replaces the value.
pub fn MutexGuard[T].set(&mut self, value: T)
  ensures: is_locked(self.word)
{
  mem.replace(self.deref_mut(), value);
}

impl Drop for MutexGuard[T] {
  fn drop(&mut self) { if held.claim(self.ticket) { release(self.word); } }
}

/// A condition that nobody waits on yet.
pub fn Condvar.new() -> Condvar
  ensures: result.state.strong_count() == 1
{
  Condvar{ state: Arc.new(Waiting{ notices: 0, sleepers: 0 }) }
}

fn Condvar.snapshot(&self) {}

/// Opens the lock, sleeps until notified, and takes the lock again. It may wake for no reason, so
/// test the condition in a loop.
pub fn Condvar.wait[T](&self, guard: MutexGuard[T]) -> MutexGuard[T]
  ensures: is_locked(result.word)
{
  self.sleep(guard.word, -1);
  guard
}

/// Waits for as long as the guarded value passes `test`.
pub fn Condvar.wait_while[T](
  &self,
  guard: MutexGuard[T],
  test: impl fn(&T) -> Bool,
) -> MutexGuard[T]
  ensures: is_locked(result.word)
{
  while test(guard.deref()) { self.sleep(guard.word, -1); }
  guard
}

/// Like `wait`, for at most so many milliseconds.
pub fn Condvar.wait_timeout_ms[T](&self, guard: MutexGuard[T], milliseconds: Int) -> MutexGuard[T]
  ensures: is_locked(result.word)
{
  self.sleep(guard.word, milliseconds.max(0).saturating_mul(1_000_000));
  guard
}

#[unsafe_direct]
fn Condvar.sleep(&self, word: *Int32, nanoseconds: Int) {
  stack.probe();
  unsafe {
    let notices = &mut (*self.state.as_ptr()).notices as *Int32;
    let sleepers = &mut (*self.state.as_ptr()).sleepers as *Int32;
    let seen = @atomic_load(notices);
    @atomic_add(sleepers, 1);
    release(word);
    thread.wait(notices, seen, nanoseconds);
    @atomic_add(sleepers, -1);
    acquire(word);
  }
}

/// Wakes one waiting thread.
pub fn Condvar.notify_one(&self)
  ensures: threads.is_alone() => self.state.notices == 0
{
  self.notify(thread.wake_one);
}

/// Wakes every waiting thread.
pub fn Condvar.notify_all(&self)
  ensures: threads.is_alone() => self.state.notices == 0
{
  self.notify(thread.wake_all);
}

#[unsafe_direct]
fn Condvar.notify(&self, wake: impl fn(*Int32)) {
  unsafe {
    if @atomic_load(&mut (*self.state.as_ptr()).sleepers as *Int32) == 0 { return; }
    let notices = &mut (*self.state.as_ptr()).notices as *Int32;
    @atomic_add(notices, 1);
    wake(notices);
  }
}

#[unsafe_direct] #[inline]
fn try_acquire(word: *Int32) -> Bool {
  let is_taken = raw_lock.try_acquire(word);
  if is_taken { unsafe { holder.record(word + 1); } }
  is_taken
}

#[unsafe_direct] #[inline]
fn acquire(word: *Int32) {
  if try_acquire(word) { return; }
  unsafe {
    holder.refuse_to_wait_for_self(word + 1);
    raw_lock.acquire(word);
    holder.record(word + 1);
  }
}

#[unsafe_direct] #[inline]
fn release(word: *Int32) {
  unsafe { holder.erase(word + 1); }
  raw_lock.release(word);
}

#[unsafe_direct]
fn is_locked(word: *Int32) -> Bool { unsafe { @atomic_load(word) != 0 } }

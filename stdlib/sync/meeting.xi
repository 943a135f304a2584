// Ways for threads to wait for each other.
module xiom.sync.meeting

use xiom.sync.atomic.AtomicBool;
use xiom.sync.mutex.Condvar;
use xiom.sync.mutex.Mutex;

#[cfg(heap_check)] use runtime.threads;

/// Runs a function one time, however many threads ask.
#[opaque]
pub type Once = { turn: Mutex[Int]; done: AtomicBool; }

/// Holds threads back until `count` of them have arrived, again and again.
pub type Barrier = { count: Int; round: Mutex[Round]; opened: Condvar; }

type Round = { number: Int; arrived: Int; }

/// Nothing has run yet.
pub fn Once.new() -> Once
  ensures: !result.is_completed()
{
  Once{ turn: Mutex.new(0), done: AtomicBool.new(false) }
}

/// Runs `work` if no call has yet. Every call returns only after that run has ended.
pub fn Once.call_once(&self, work: impl fn())
  ensures: self.is_completed()
{
  if self.done.load() { return; }
  let guard = self.turn.lock();
  if self.done.load() { return; }
  work();
  self.done.store(true);
}

/// Whether the run has ended.
pub fn Once.is_completed(&self) -> Bool
  ensures: self.done.load()@pre => result
{
  self.done.load()
}

/// A barrier for `count` threads.
pub fn Barrier.new(count: Int) -> Barrier
  requires: count > 0
{
  Barrier{ count: count, round: Mutex.new(Round{ number: 0, arrived: 0 }), opened: Condvar.new() }
}

/// Waits for the others. True for the last to arrive.
pub fn Barrier.wait(&self) -> Bool
  ensures: self.count == 1 => result
{
  var guard = self.round.lock();
  let number = guard.number;
  guard.arrived += 1;
  if guard.arrived >= self.count {
    guard.set(Round{ number: number + 1, arrived: 0 });
    self.opened.notify_all();
    return true;
  }
  while guard.number == number { guard = self.opened.wait(guard); }
  false
}

/// Lets those that are waiting go, and starts a new round.
pub fn Barrier.reset(&self)
  ensures: self.round.lock().number > self.round.lock().number@pre
  ensures: threads.is_alone() => self.round.lock().arrived == 0
{
  var guard = self.round.lock();
  guard.number += 1;
  guard.arrived = 0;
  self.opened.notify_all();
}

// A queue between threads.
module xiom.sync.channel

use xiom.collections.deque.VecDeque;
use xiom.sync.mutex.Condvar;
use xiom.sync.mutex.Mutex;

#[cfg(heap_check)] use runtime.threads;

/// The parent's names, for programs that import this module in its place.
pub use xiom.sync.*;

/// The two counts are of waits that nobody has answered. A sleeper takes long to wake, and without
/// them each value meanwhile would call the system again.
type Line[T] = { items: VecDeque[T]; closed: Bool; senders: Int; receivers: Int; }

/// A handle to a queue that any number of threads may send to and receive from.
#[opaque]
pub type Channel[T] = { line: Mutex[Line[T]]; limit: Int; filled: Condvar; drained: Condvar; }

/// A channel that holds any number of values.
pub fn Channel[T].new() -> Channel[T]
  ensures: result.is_empty() && !result.is_closed()
{
  Channel[T].bounded(Int.max_value())
}

/// The same as `new`.
pub fn Channel[T].unbounded() -> Channel[T]
  ensures: result.is_empty() && !result.is_closed()
{
  Channel[T].new()
}

/// A channel whose `send` waits while it holds `capacity` values.
pub fn Channel[T].bounded(capacity: Int) -> Channel[T]
  requires: capacity > 0
{
  let line =
    Mutex.new(Line[T]{ items: VecDeque[T].new(), closed: false, senders: 0, receivers: 0 });
  Channel[T]{ line: line, limit: capacity, filled: Condvar.new(), drained: Condvar.new() }
}

/// Adds `value`, and waits for room if it must. False once the channel is closed.
pub fn Channel[T].send(&self, value: T) -> Bool
  ensures: result || self.is_closed()
{
  var guard = self.line.lock();
  while !guard.closed && guard.items.len() >= self.limit {
    guard.senders += 1;
    guard = self.drained.wait(guard);
  }
  if guard.closed { return false; }
  guard.items.push_back(value);
  let is_awaited = answer(&mut guard.receivers);
  guard.drop();
  if is_awaited { self.filled.notify_one(); }
  true
}

/// Counts one of `waits` as answered, if there is one.
fn answer(waits: &mut Int) -> Bool {
  if *waits == 0 { return false; }
  *waits -= 1;
  true
}

/// Waits for the oldest value. `None` once the channel is closed and empty.
pub fn Channel[T].recv(&self) -> Option[T]
  ensures: result.is_some() || self.is_closed()
{
  self.receive(true)
}

/// The oldest value, if there is one now.
pub fn Channel[T].try_recv(&self) -> Option[T]
  ensures: threads.is_alone() => result.is_some() == (self.len()@pre > 0)
  ensures: threads.is_alone() => self.len() == self.len()@pre - result.is_some() as Int
{
  self.receive(false)
}

fn Channel[T].receive(&self, waits: Bool) -> Option[T] {
  var guard = self.line.lock();
  while waits && !guard.closed && guard.items.is_empty() {
    guard.receivers += 1;
    guard = self.filled.wait(guard);
  }
  let value = guard.items.pop_front()?;
  let is_awaited = answer(&mut guard.senders);
  guard.drop();
  if is_awaited { self.drained.notify_one(); }
  Some(value)
}

/// Refuses later values. Those already sent can still be received.
pub fn Channel[T].close(&self)
  ensures: self.is_closed()
{
  var guard = self.line.lock();
  guard.closed = true;
  self.filled.notify_all();
  self.drained.notify_all();
}

/// Whether `close` was called.
pub fn Channel[T].is_closed(&self) -> Bool
  ensures: self.line.lock().closed@pre => result
{
  let guard = self.line.lock();
  guard.closed
}

/// How many values are waiting.
pub fn Channel[T].len(&self) -> Int
  ensures: result <= self.limit
{
  let guard = self.line.lock();
  guard.items.len()
}

/// Whether no value is waiting.
pub fn Channel[T].is_empty(&self) -> Bool
  ensures: threads.is_alone() => result == self.line.lock().items.is_empty()
{
  self.len() == 0
}

/// The same as `recv`, so that `for` visits values until the channel is closed.
pub fn Channel[T].next(&self) -> Option[T]
  ensures: result.is_none() => self.is_closed()
{
  self.recv()
}

// A queue between the tasks of one thread.
module xiom.async.channel

use xiom.async.executor;
use xiom.async.executor.Sleeper;
use xiom.cell.RefCell;
use xiom.collections.deque.VecDeque;
use xiom.rc.Rc;

type Line[T] = {
  items: VecDeque[T];
  closed: Bool;
  senders: VecDeque[Sleeper];
  receivers: VecDeque[Sleeper];
}

/// A handle to a queue whose waits suspend the task.
#[opaque]
pub type Channel[T] = { line: Rc[RefCell[Line[T]]]; limit: Int; }

/// A channel that holds any number of values.
pub fn Channel[T].unbounded() -> Channel[T]
  ensures: result.is_empty() && !result.is_closed()
{
  Channel[T].bounded(Int.max_value())
}

/// The same as `unbounded`.
pub fn Channel[T].new() -> Channel[T]
  ensures: result.is_empty() && !result.is_closed()
{
  Channel[T].unbounded()
}

/// A channel whose `send` waits while it holds `capacity` values.
pub fn Channel[T].bounded(capacity: Int) -> Channel[T]
  requires: capacity > 0
{
  let line = Line[T]{
    items: VecDeque[T].new(),
    closed: false,
    senders: VecDeque[Sleeper].new(),
    receivers: VecDeque[Sleeper].new(),
  };
  Channel[T]{ line: Rc.new(RefCell.new(line)), limit: capacity }
}

/// Adds `value`, and waits for room if it must. A closed channel drops it.
pub fn Channel[T].send(&self, value: T)
  ensures: self.len() <= self.limit
{
  while !self.is_closed() && self.len() >= self.limit {
    if !wait(|sleeper| self.line.borrow_mut().senders.push_back(sleeper)) {
      panic("send would wait for ever: the channel is full, and no task can run");
    }
  }
  var access = self.line.borrow_mut();
  if access.closed { return; }
  access.items.push_back(value);
  if access.receivers.pop_front() is Some(sleeper) { sleeper.wake(); }
}

/// Waits for the oldest value. Panics if none can ever come.
pub fn Channel[T].recv(&self) -> T
  ensures: self.is_closed()@pre => !self.is_empty()@pre
{
  self.next().expect("recv on a channel that is closed and empty")
}

/// Waits for the oldest value. `None` once the channel is closed and empty.
pub fn Channel[T].next(&self) -> Option[T]
  ensures: result.is_some() || self.is_closed()
{
  while !self.is_closed() && self.is_empty() {
    if !wait(|sleeper| self.line.borrow_mut().receivers.push_back(sleeper)) {
      panic("recv would wait for ever: the channel is empty, and no task can run");
    }
  }
  self.try_recv()
}

/// The oldest value, if there is one now.
pub fn Channel[T].try_recv(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()@pre
{
  var access = self.line.borrow_mut();
  let value = access.items.pop_front()?;
  if access.senders.pop_front() is Some(sleeper) { sleeper.wake(); }
  Some(value)
}

/// Refuses later values. Those already sent can still be received.
pub fn Channel[T].close(&self)
  ensures: self.is_closed()
{
  var access = self.line.borrow_mut();
  access.closed = true;
  while let Some(sleeper) = access.senders.pop_front() { sleeper.wake(); }
  while let Some(sleeper) = access.receivers.pop_front() { sleeper.wake(); }
}

/// Whether `close` was called.
pub fn Channel[T].is_closed(&self) -> Bool
  ensures: result => self.line.borrow().receivers.is_empty()
{
  self.line.borrow().closed
}

/// How many values are waiting.
pub fn Channel[T].len(&self) -> Int
  ensures: result >= 0 && result <= self.limit
{
  self.line.borrow().items.len()
}

/// Whether no value is waiting.
pub fn Channel[T].is_empty(&self) -> Bool
  ensures: result == self.line.borrow().items.front_ref().is_none()
{
  self.len() == 0
}

#[unsafe_direct]
fn wait(park: impl fn(Sleeper)) -> Bool { unsafe { executor.wait(park) } }

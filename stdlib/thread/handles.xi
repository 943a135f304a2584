// Starting threads, and waiting for their results.
module xiom.thread.handles

use runtime.latch.Latch;
use runtime.os.thread as system;
use runtime.threads;
use xiom.mem;
use xiom.sync.arc.Arc;
use xiom.sync.atomic.AtomicBool;
use xiom.sync.mutex.Mutex;
use xiom.thread.roll.Roll;

/// A thread's number, and its name if it has one.
#[opaque]
pub type Thread = { number: Int; label: Option[Str]; }

/// The right to wait for a thread. If it is dropped, the thread runs on by itself.
#[opaque]
pub type JoinHandle[T] = {
  about: Thread;
  running: Mutex[Option[Running]];
  outcome: Mutex[Option[T]];
  finished: AtomicBool;
}

/// Starts threads that have all ended when `scope` returns.
#[opaque]
pub type Scope = { pending: Arc[Latch]; roll: Roll; }

/// A thread that nobody has joined yet.
type Running = { handle: Int; }

type Job[T, F] = {
  work: F;
  about: Thread;
  outcome: Mutex[Option[T]];
  finished: AtomicBool;
  pending: Arc[Latch];
}

var LAST_NUMBER: Int;
#[thread_local] var NUMBER: Int;
#[thread_local] var NAME: Str;

/// Runs `work` on a new thread.
pub fn spawn[T: Send, F: Send + fn() -> T](work: F) -> JoinHandle[T]
  ensures: result.thread().name().is_none()
{
  Scope.new().start[T, F](None, work)
}

/// Like `spawn`, and gives the thread a name.
pub fn spawn_with_name[T: Send, F: Send + fn() -> T](name: Str, work: F) -> JoinHandle[T]
  ensures: result.thread().name() == Some(name)
{
  Scope.new().start[T, F](Some(name), work)
}

/// Calls `body`, and then waits for each thread that it started through its `Scope`.
pub fn scope[T](body: impl fn(&Scope) -> T) -> T
  ensures: Roll.upcoming()@pre.has_finished(NUMBER)
{
  let group = Scope.new();
  let value = body(&group);
  group.pending.wait();
  value
}

/// Runs `work` on a new thread of this scope.
pub fn Scope.spawn[T: Send, F: Send + fn() -> T](&self, work: F) -> JoinHandle[T]
  ensures: result.thread().name().is_none()
{
  self.start[T, F](None, work)
}

fn Scope.new() -> Scope { Scope{ pending: Arc.new(Latch{ pending: 0 }), roll: Roll.claim() } }

fn Scope.start[T, F](&self, name: Option[Str], work: F) -> JoinHandle[T] {
  // The thread that starts the first takes the first number.
  current_thread_id();
  let about = Thread{ number: next_number(), label: name };
  let outcome = Mutex[Option[T]].new(None);
  let finished = AtomicBool.new(false);
  self.pending.add();
  self.roll.add(NUMBER, &finished);
  let job = Job[T, F]{
    work: work,
    about: about,
    outcome: outcome.clone(),
    finished: finished.clone(),
    pending: self.pending.clone(),
  };
  let handle = threads.start(threads.DEFAULT_STACK_SIZE, job).expect("cannot start a thread");
  let running = Mutex.new(Some(Running{ handle: handle }));
  JoinHandle[T]{ about: about, running: running, outcome: outcome, finished: finished }
}

/// The whole life of the thread.
#[consumes]
pub fn Job[T, F].run(self)
  ensures: NAME.is_empty()
{
  NUMBER = self.about.number;
  NAME = self.about.label.unwrap_or("");
  self.outcome.replace(Some((self.work)()));
  NAME = "";
  self.finished.store(true);
  self.pending.remove();
}

impl Drop for Running {
  fn drop(&mut self) { system.detach(self.handle); }
}

/// Waits for the thread, and takes its result. A second call gives an error.
pub fn JoinHandle[T].join(&self) -> Result[T, Str]
  ensures: result.is_ok() => self.is_finished()
{
  let taken = self.running.replace(None).ok_or("the thread was already joined or detached")?;
  system.join(taken.handle);
  mem.forget(taken);
  Ok(self.outcome.replace(None).unwrap())
}

/// Lets the thread run on by itself.
pub fn JoinHandle[T].detach(&self)
  ensures: self.running.lock().is_none()
{
  self.running.replace(None);
}

/// Whether the thread has its result.
pub fn JoinHandle[T].is_finished(&self) -> Bool
  ensures: self.finished.load()@pre => result
  ensures: result => self.finished.load()
{
  self.finished.load()
}

/// The thread that this handle waits for.
pub fn JoinHandle[T].thread(&self) -> Thread
  ensures: result.id() >= 1
{
  self.about
}

/// The running thread.
pub fn Thread.current() -> Thread
  ensures: result.id() >= 1
{
  Thread{ number: current_thread_id(), label: if NAME.is_empty() { None } else { Some(NAME) } }
}

/// A number, from 1, that no other thread of the process ever has.
pub fn Thread.id(&self) -> Int
  ensures: result >= 1
{
  self.number
}

/// The name that `spawn_with_name` gave.
pub fn Thread.name(&self) -> Option[Str]
  ensures: result == self.label
{
  self.label
}

/// The running thread's number.
pub fn current_thread_id() -> Int
  ensures: result > 0
{
  if NUMBER == 0 { NUMBER = next_number(); }
  NUMBER
}

#[unsafe_direct]
fn next_number() -> Int { unsafe { @atomic_add(&mut LAST_NUMBER as *Int, 1) + 1 } }

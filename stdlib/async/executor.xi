// Queues of tasks that take turns on one thread.
module xiom.async.executor

use runtime.checkpoint;
use runtime.os.clock;
use runtime.os.memory;
use runtime.stack;
use runtime.tasks;
use runtime.tasks.Task;
use xiom.collections.deque.VecDeque;
use xiom.collections.heap.BinaryHeap;
use xiom.prelude.places;
use xiom.rc.Rc;

/// A handle to a queue of tasks. They start in the order they were spawned.
#[opaque]
pub type AsyncExecutor = { queues: Rc[Queues]; }

/// A suspended task, and the executor that will go on with it.
#[opaque]
pub type Sleeper = { task: *Task; home: AsyncExecutor; }

enum Turn { Start(work: fn()), Resume(task: *Task) }

/// `deadline` is in nanoseconds. `number` keeps equal deadlines in order.
type Timer = { deadline: Int; number: Int; turn: Turn; }

type Queues = {
  ready: VecDeque[Turn];
  timers: BinaryHeap[Timer];
  /// Finished tasks, whose stacks serve the next ones.
  idle: Vec[*Task];
  timers_set: Int;
  spawned: Int;
}

const MILLION: Int = 1_000_000;

/// The executor whose task is running, or null.
#[thread_local] var CURRENT: *AsyncExecutor;
/// Holds the thread's own executor, once there is one.
#[thread_local] var OWN: Vec[AsyncExecutor];

/// The earliest timer is the greatest, and so first out of the heap.
fn Timer.compare(&self, other: &Timer) -> Int {
  (other.deadline, other.number).compare(&(self.deadline, self.number))
}

/// An executor with no tasks.
pub fn AsyncExecutor.new() -> AsyncExecutor
  ensures: !result.has_pending()
{
  let queues = Queues{
    ready: VecDeque[Turn].new(),
    timers: BinaryHeap[Timer].new(),
    idle: Vec[*Task].new(),
    timers_set: 0,
    spawned: 0,
  };
  AsyncExecutor{ queues: Rc.new(queues) }
}

/// The executor of the running task, or else the thread's own.
#[unsafe_direct]
pub fn AsyncExecutor.current() -> AsyncExecutor
  ensures: CURRENT != null || OWN.len() == 1
{
  if CURRENT != null { return unsafe { (*CURRENT).clone() }; }
  if OWN.is_empty() {
    OWN.push(AsyncExecutor.new());
    unsafe { memory.at_thread_exit(@function_address(drop_own)); }
  }
  OWN[0].clone()
}

#[unsafe_direct]
fn drop_own(unused: *UInt8) { places.replace(&mut OWN, unsafe { @zeroed(Vec[AsyncExecutor]) }); }

/// No caller keeps this borrow while a task runs.
#[unsafe_direct] #[inline]
fn AsyncExecutor.state(&self) -> &mut Queues { unsafe { &mut *self.queues.as_ptr() } }

/// Queues `work`, and gives its number, from 1.
pub fn AsyncExecutor.spawn(&self, work: fn()) -> Int
  ensures: result > 0 && self.has_pending()
{
  self.enqueue(Turn.Start(work));
  self.state().spawned += 1;
  self.state().spawned
}

/// Queues `work` for when `time.monotonic_ms()` reaches `deadline`.
pub fn AsyncExecutor.at(&self, deadline: Int, work: fn())
  ensures: self.timer_count() == self.timer_count()@pre + 1
{
  self.set_timer(deadline.saturating_mul(MILLION), Turn.Start(work));
}

/// Queues `work` for so many milliseconds from now.
pub fn AsyncExecutor.after(&self, milliseconds: Int, work: fn())
  ensures: self.timer_count() == self.timer_count()@pre + 1
{
  self.set_timer(deadline_in(milliseconds), Turn.Start(work));
}

/// Queues `work`, and then runs every task.
pub fn AsyncExecutor.block_on(&self, work: fn())
  ensures: self.state().ready.is_empty()
{
  self.spawn(work);
  self.run();
}

/// Runs tasks, and waits for timers, until none can go on.
pub fn AsyncExecutor.run(&self)
  ensures: self.state().ready.is_empty()
{
  while self.advance(Int.max_value()) {}
  while let Some(task) = self.state().idle.pop() { tasks.destroy(task); }
}

/// Runs one task until it waits or ends. False if none is ready.
#[unsafe_direct] #[inline]
pub fn AsyncExecutor.step(&self) -> Bool
  ensures: result || self.state().ready.is_empty()
{
  if self.timer_count() > 0 { self.fire_due_timers(); }
  let task = match self.state().ready.pop_front() {
    Some(Turn.Resume(suspended)) => suspended,
    Some(Turn.Start(work)) => {
      let fresh = match self.state().idle.pop() { Some(spare) => spare, None => tasks.create() };
      tasks.assign(fresh, work);
      fresh
    }
    None => return false,
  };
  stack.probe();
  checkpoint.note_store();
  let outer = CURRENT;
  let this_one = self.clone();
  CURRENT = unsafe { &this_one as *AsyncExecutor };
  if tasks.resume(task) { self.state().idle.push(task); }
  CURRENT = outer;
  true
}

/// Makes the tasks ready whose time has come.
pub fn AsyncExecutor.fire_due_timers(&self)
  ensures: self.timer_count() <= self.timer_count()@pre
{
  let now = clock.monotonic();
  while self.next_deadline() <= now { self.enqueue(self.state().timers.pop().unwrap().turn); }
}

/// Whether any task is ready, or waits for a time.
pub fn AsyncExecutor.has_pending(&self) -> Bool
  ensures: self.timer_count() > 0 => result
{
  !self.state().ready.is_empty() || self.timer_count() > 0
}

/// How many tasks wait for a time.
pub fn AsyncExecutor.timer_count(&self) -> Int
  ensures: result >= 0 && result <= self.state().timers_set
{
  self.state().timers.len()
}

/// Runs one task, or sleeps until the next timer or `limit`. False if there is neither.
#[inline]
pub fn AsyncExecutor.advance(&self, limit: Int) -> Bool
  ensures: result || self.state().ready.is_empty()
{
  if self.step() { return true; }
  let wake = self.next_deadline().min(limit);
  if wake == Int.max_value() { return false; }
  clock.sleep(wake - clock.monotonic());
  true
}

fn AsyncExecutor.next_deadline(&self) -> Int {
  match self.state().timers.peek_ref() { Some(timer) => timer.deadline, None => Int.max_value() }
}

#[inline]
fn AsyncExecutor.enqueue(&self, turn: Turn) {
  checkpoint.note_store();
  self.state().ready.push_back(turn);
}

fn AsyncExecutor.set_timer(&self, deadline: Int, turn: Turn) {
  checkpoint.note_store();
  let queues = self.state();
  queues.timers_set += 1;
  queues.timers.push(Timer{ deadline: deadline, number: queues.timers_set, turn: turn });
}

fn deadline_in(milliseconds: Int) -> Int {
  clock.monotonic().saturating_add(milliseconds.saturating_mul(MILLION))
}

/// Lets every other ready task have a turn.
#[unsafe_direct] #[inline]
pub fn yield_now()
  ensures: tasks.RUNNING == tasks.RUNNING@pre
{
  if tasks.RUNNING == null { return run_ready_tasks(); }
  requeue();
  tasks.suspend();
}

#[unsafe_direct]
fn requeue() {
  stack.probe();
  unsafe { (*CURRENT).enqueue(Turn.Resume(tasks.RUNNING)); }
}

fn run_ready_tasks() {
  let executor = AsyncExecutor.current();
  executor.fire_due_timers();
  for _ in 0..executor.state().ready.len() { executor.step(); }
}

/// Waits for so many milliseconds, while other tasks run.
pub fn sleep_ms(milliseconds: Int)
  ensures: clock.monotonic() >= deadline_in(milliseconds)@pre
{
  stack.probe();
  let deadline = deadline_in(milliseconds);
  let executor = AsyncExecutor.current();
  if tasks.RUNNING != null {
    executor.set_timer(deadline, Turn.Resume(tasks.RUNNING));
    return tasks.suspend();
  }
  executor.step();
  while clock.monotonic() < deadline { executor.advance(deadline); }
}

/// Suspends the running task, which `park` must keep so that it can be woken. Outside a task,
/// runs one in its place. False if nothing could run. A sleeper is woken at most once.
pub unchecked fn wait(park: impl fn(Sleeper)) -> Bool
  ensures: tasks.RUNNING != null => result
{
  stack.probe();
  let executor = AsyncExecutor.current();
  if tasks.RUNNING == null { return executor.advance(Int.max_value()); }
  park(Sleeper{ task: tasks.RUNNING, home: executor });
  tasks.suspend();
  true
}

/// Makes the task ready again.
#[consumes]
pub fn Sleeper.wake(self)
  ensures: self.home.state().ready.len() == self.home.state().ready.len()@pre + 1
{
  self.home.enqueue(Turn.Resume(self.task));
}

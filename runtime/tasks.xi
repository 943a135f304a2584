// Functions that run on stacks of their own, and can be suspended.
module runtime.tasks

use runtime.arena;
use runtime.arena.Arena;
use runtime.checkpoint;
use runtime.checkpoint.Checkpoint;
use runtime.fault_record;
use runtime.fault_record.HardwareFault;
use runtime.heap;
use runtime.held;
use runtime.held.Hold;
use runtime.os.task;
use runtime.os.task.Stack;
use runtime.stack;
use xiom.mem;

const STACK_SIZE: Int = 256 << 10;

/// What confinement keeps for each thread, and so for each task. It starts as zeros.
type Confinement = {
  innermost: *Checkpoint;
  fence: Int;
  arena: *Arena;
  held: Vec[Hold];
  fault: HardwareFault;
}

/// A task that has finished keeps its stack, and can be given more work.
pub type Task = {
  stack: Stack;
  /// The context of whoever resumed it.
  runner: Int;
  /// `None` once it has finished.
  work: Option[fn()];
  confinement: Confinement;
}

/// Null outside any task.
#[thread_local] pub var RUNNING: *Task;

#[unsafe_direct]
pub fn create() -> *Task {
  unsafe {
    let fresh =
      task.new_stack(STACK_SIZE, @function_address(serve)).expect("cannot make a stack for a task");
    let created = heap.allocate_main(sizeof[Task]()) as *Task;
    @ptr_write(created, Task{
      stack: fresh,
      runner: 0,
      work: None,
      confinement: @zeroed(Confinement),
    });
    created
  }
}

#[unsafe_direct]
pub fn destroy(finished: *Task) {
  unsafe {
    task.free_stack((*finished).stack);
    heap.deallocate(finished as *UInt8, sizeof[Task]());
  }
}

#[unsafe_direct]
pub fn assign(idle: *Task, work: fn()) { unsafe { (*idle).work = Some(work); } }

/// Runs the task until it suspends itself or finishes. True if it has finished. Inlined, as
/// each return that follows a switch is mispredicted.
#[unsafe_direct] #[inline]
pub fn resume(next: *Task) -> Bool {
  stack.probe();
  unsafe {
    let outer = RUNNING;
    RUNNING = next;
    exchange(&mut (*next).confinement);
    task.switch(&mut (*next).runner as *Int, (*next).stack.context);
    exchange(&mut (*next).confinement);
    RUNNING = outer;
    (*next).work.is_none()
  }
}

/// Goes back to whoever resumed the running task.
#[unsafe_direct] #[inline]
pub fn suspend() {
  unsafe { task.switch(&mut (*RUNNING).stack.context as *Int, (*RUNNING).runner); }
}

#[unsafe_direct]
fn serve() {
  loop {
    unsafe {
      if (*RUNNING).work is Some(work) { work(); }
      mem.replace(&mut (*RUNNING).work, None);
    }
    arena.retire(null);
    fault_record.LATEST.signal = "";
    suspend();
  }
}

#[inline]
fn exchange(saved: &mut Confinement) {
  mem.swap(&mut saved.innermost, &mut checkpoint.INNERMOST);
  mem.swap(&mut saved.fence, &mut heap.FENCE);
  mem.swap(&mut saved.arena, &mut arena.ARENA);
  mem.swap(&mut saved.held, &mut held.HELD);
  mem.swap(&mut saved.fault, &mut fault_record.LATEST);
}

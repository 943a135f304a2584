// Signals. A handler is ordinary code: it runs on a thread of its own, one handler at a time.
module xiom.os.signals

use runtime.lock;
use runtime.os.error;
use runtime.os.file;
use runtime.os.machine;
use runtime.os.process;
use runtime.os.thread;
use runtime.threads;
use xiom.io;

/// The user's interrupt.
pub const SIGINT: Int = 2;
/// Ends a process, and cannot be handled.
pub const SIGKILL: Int = 9;
/// Has no meaning but a program's own.
pub const SIGUSR1: Int = 10;
/// Has no meaning but a program's own.
pub const SIGUSR2: Int = 12;
/// Asks a process to end.
pub const SIGTERM: Int = 15;

/// The ends of the pipe that takes each caught signal's number to the handlers' thread.
var PIPE: (Int, Int);
var HANDLERS: Map[Int, fn(Int)];
var HANDLERS_LOCK: Int32;
/// Whether this thread holds the lock, as it does while a handler runs.
#[thread_local] var IS_HANDLING: Bool;

/// Calls `handler` for each such signal, in place of its usual effect. Hardware faults belong to
/// confined blocks, and cannot be handled.
pub fn on_signal[F: Send + fn(Int)](signal: Int, handler: F)
  requires: signal > 0, signal < 64, !(signal is (4 | 5 | 7 | 8 | 11))
{
  enter();
  if HANDLERS.is_empty() {
    PIPE = process.create_pipe().map_err(error.describe).expect("cannot make a pipe");
    let listener = threads.start(threads.DEFAULT_STACK_SIZE, threads.call(listen));
    thread.detach(listener.expect("cannot start a thread"));
  }
  catch(signal).map_err(error.describe).expect("cannot handle the signal");
  HANDLERS.insert(signal, handler);
  leave();
}

/// Runs the signal's handler now, or else gives the signal its usual effect.
pub fn raise_signal(signal: Int)
  ensures: !IS_HANDLING
{
  if dispatch(signal) { return; }
  io.flush_stdout();
  machine.raise_signal(signal).map_err(error.describe).expect("cannot raise the signal");
}

#[unsafe_direct]
fn catch(signal: Int) -> Result[Int, Int] {
  machine.catch_signal(signal, unsafe { @function_address(forward) })
}

/// C may forget a handler each time that it calls it.
#[unsafe_direct]
fn forward(signal: Int32) {
  catch(signal);
  let byte = signal as UInt8;
  unsafe { file.write_some(PIPE.1, &byte as *UInt8, 1); }
}

#[unsafe_direct]
fn listen() {
  var signal: UInt8 = 0;
  while unsafe { file.read_some(PIPE.0, &mut signal as *UInt8, 1) } == Ok(1) { dispatch(signal); }
}

fn dispatch(signal: Int) -> Bool {
  enter();
  let is_handled = HANDLERS.contains_key(&signal);
  if HANDLERS.get_mut(&signal) is Some(handler) { (*handler)(signal); }
  leave();
  is_handled
}

#[unsafe_direct]
fn enter() {
  if IS_HANDLING { panic("a signal's handler cannot handle or raise signals"); }
  unsafe { lock.acquire(&mut HANDLERS_LOCK as *Int32); }
  IS_HANDLING = true;
}

#[unsafe_direct]
fn leave() {
  IS_HANDLING = false;
  unsafe { lock.release(&mut HANDLERS_LOCK as *Int32); }
}

// Hardware faults, as signals. The handler runs on a stack of its own, and resumes a confined
// block by rewriting the registers that the kernel restores.
module runtime.os.fault

use runtime.checkpoint;
use runtime.faults.Cause;
use runtime.faults.Trap;
use runtime.faults;
use runtime.lock;
use runtime.os.memory;

type Action = { handler: *UInt8; mask: [16]UInt64; flags: Int32; restorer: *UInt8; }
type SignalStack = { base: Int; flags: Int32; size: Int; }
type Information = { signal: Int32; error: Int32; code: Int32; address: Int; }
type Context = { flags: Int; link: Int; stack: SignalStack; registers: [23]Int; }

extern "C" {
  fn sigaction(signal: Int32, action: *Action, previous: *Action) -> Int32;
  fn sigaltstack(stack: *SignalStack, previous: *SignalStack) -> Int32;
  fn signal(signal: Int32, handler: *UInt8) -> *UInt8;
  fn raise(signal: Int32) -> Int32;
  fn mincore(address: Int, size: Int, states: *UInt8) -> Int32;
}

const SIGILL: Int32 = 4;
const SIGTRAP: Int32 = 5;
const SIGBUS: Int32 = 7;
const SIGFPE: Int32 = 8;
const SIGSEGV: Int32 = 11;
/// SA_SIGINFO, SA_ONSTACK and SA_NODEFER.
const HANDLER_FLAGS: Int32 = 0x48000004;
const SA_RESETHAND: Int32 = 1 << 31;
const SIG_IGN: Int = 1;
const SS_DISABLE: Int32 = 2;

const RAX: Int = 13;
const RSP: Int = 15;
const RIP: Int = 16;
const FLAGS: Int = 17;
/// The trap, direction and alignment-check flags.
const STRAY_FLAGS: Int = 0x40500;

const PAGE_SIZE: Int = 4096;
const SIGNAL_STACK_SIZE: Int = 64 << 10;
/// How far from the stack pointer an access can be that ran off the stack's end.
const OVERFLOW_REACH: Int = 64 << 10;

var INSTALLED: Bool;
var INSTALLING: Int32;
/// By signal: what the process did with it before.
var PREVIOUS: [12]Action;
#[thread_local] var SIGNAL_STACK: Int;

/// Makes faults on this thread reach the handler. False if they already did.
#[unsafe_direct]
pub fn watch_thread() -> Bool {
  if SIGNAL_STACK != 0 { return false; }
  if !INSTALLED { install_all(unsafe { @function_address(handle) }); }
  SIGNAL_STACK = memory.map(SIGNAL_STACK_SIZE);
  let stack = SignalStack{ base: SIGNAL_STACK, flags: 0, size: SIGNAL_STACK_SIZE };
  unsafe {
    sigaltstack(&stack as *SignalStack, null);
    if INSTALLED { memory.at_thread_exit(@function_address(forget_thread)); }
  }
  INSTALLED = true;
  true
}

/// Like `watch_thread`, for a thread of C's. In a library, the host's handlers get every signal
/// but a fault in a confined block, and its signal stack stays.
#[cfg(not(stage0))]
#[unsafe_direct]
pub fn watch_guest_thread() -> Bool {
  if SIGNAL_STACK != 0 { return false; }
  unsafe {
    lock.acquire(&mut INSTALLING as *Int32);
    if !INSTALLED { install_all(@function_address(handle_as_guest)); }
    INSTALLED = true;
    lock.release(&mut INSTALLING as *Int32);
    var hosts = SignalStack{ base: 0, flags: 0, size: 0 };
    sigaltstack(null, &mut hosts as *SignalStack);
    hosts.flags & SS_DISABLE == 0 || watch_thread()
  }
}

/// A guard page outlasts an overflow here.
pub fn restore_guard() {}

#[unsafe_direct]
fn forget_thread(unused: *UInt8) {
  let stack = SignalStack{ base: 0, flags: SS_DISABLE, size: 0 };
  unsafe { sigaltstack(&stack as *SignalStack, null); }
  memory.release(SIGNAL_STACK, SIGNAL_STACK_SIZE);
  SIGNAL_STACK = 0;
}

#[unsafe_direct]
fn install_all(handler: *UInt8) {
  let numbers: [5]Int32 = [SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV];
  unsafe {
    var action = @zeroed(Action);
    action.handler = handler;
    action.flags = HANDLER_FLAGS;
    for number in numbers {
      sigaction(number, &action as *Action, &mut PREVIOUS[number] as *Action);
    }
  }
}

#[cfg(not(stage0))]
#[unsafe_direct]
fn handle_as_guest(number: Int32, information: *Information, context: *Context) {
  unsafe {
    let is_sent = (*information).code <= 0;
    let previous = PREVIOUS[number].handler;
    if previous == null || (!is_sent && checkpoint.INNERMOST != null) {
      handle(number, information, context);
    } elif previous as Int != SIG_IGN {
      if PREVIOUS[number].flags & SA_RESETHAND != 0 { PREVIOUS[number].handler = null; }
      (previous as fn(Int32, *Information, *Context))(number, information, context);
    } elif !is_sent {
      handle(number, information, context);
    }
  }
}

#[unsafe_direct]
fn handle(number: Int32, information: *Information, context: *Context) {
  unsafe {
    // A code of 0 or less marks a signal that a process sent.
    if (*information).code > 0 {
      let registers = &mut (*context).registers[0] as *Int;
      let address = (*information).address;
      let cause = classify(number, address, registers[RSP], registers[RAX]);
      let trap = Trap{
        cause: cause,
        pc: registers[RIP],
        stack_pointer: registers[RSP],
        address: address,
      };
      let checkpoint = faults.record(trap);
      if checkpoint != null {
        registers[RSP] = (*checkpoint).stack_pointer;
        registers[RIP] = (*checkpoint).resume_address;
        registers[RAX] = -1;
        registers[FLAGS] &= ~STRAY_FLAGS;
        return;
      }
      let lowest = first_usable(registers[RSP]);
      faults.report(cause, lowest, lowest + OVERFLOW_REACH);
    }
    signal(number, null);
    raise(number);
  }
}

fn classify(number: Int32, address: Int, stack_pointer: Int, rax: Int) -> Cause {
  if number == SIGILL { return Cause.Instruction; }
  if number == SIGFPE { return Cause.Arithmetic; }
  if number != SIGSEGV { return Cause.Other; }
  let distance = address - stack_pointer;
  // Before it makes a large frame, a function reads each page of it, at the distance in `rax`.
  let is_probe = rax < 0 && rax % PAGE_SIZE == 0 && (distance - rax) as UInt <= PAGE_SIZE as UInt;
  if is_probe { return Cause.StackOverflow; }
  if distance < -OVERFLOW_REACH || distance > OVERFLOW_REACH { return Cause.Access; }
  if address < first_usable(stack_pointer) { Cause.StackOverflow } else { Cause.Access }
}

/// After an overflow, the stack pointer itself may be in the guard: skips pages not in memory.
#[unsafe_direct]
fn first_usable(stack_pointer: Int) -> Int {
  var lowest = stack_pointer & -8;
  var state: UInt8 = 0;
  while lowest < stack_pointer + OVERFLOW_REACH {
    unsafe { mincore(lowest & -PAGE_SIZE, PAGE_SIZE, &mut state as *UInt8); }
    if state & 1 != 0 { break; }
    lowest = (lowest & -PAGE_SIZE) + PAGE_SIZE;
  }
  lowest
}

// Hardware faults, as signals. The handler runs on a stack of its own, and resumes a confined
// block by rewriting the registers that the kernel restores.
module runtime.os.fault

use runtime.faults;
use runtime.faults.Cause;
use runtime.faults.Trap;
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
#[thread_local] var SIGNAL_STACK: Int;

/// Makes faults on this thread reach the handler. False if they already did.
#[unsafe_direct]
pub fn watch_thread() -> Bool {
  if SIGNAL_STACK != 0 { return false; }
  if !INSTALLED {
    install(SIGILL);
    install(SIGTRAP);
    install(SIGBUS);
    install(SIGFPE);
    install(SIGSEGV);
  }
  SIGNAL_STACK = memory.map(SIGNAL_STACK_SIZE);
  let stack = SignalStack{ base: SIGNAL_STACK, flags: 0, size: SIGNAL_STACK_SIZE };
  unsafe {
    sigaltstack(&stack as *SignalStack, null);
    if INSTALLED { memory.at_thread_exit(@function_address(forget_thread)); }
  }
  INSTALLED = true;
  true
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
fn install(number: Int32) {
  unsafe {
    var action = @zeroed(Action);
    action.handler = @function_address(handle);
    action.flags = HANDLER_FLAGS;
    sigaction(number, &action as *Action, null);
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

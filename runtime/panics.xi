// Ends the program with a message that names a place in the user's code.
//
// Nothing here allocates: the heap may be what failed, and a program that never uses it is then
// built without it.
module runtime.panics

use runtime.call_sites.Callers;
use runtime.checkpoint;
use runtime.libc;
use runtime.os.console;

const BACKTRACE_LIMIT: Int = 64;
const LINE_SIZE: Int = 512;

/// The exit status of a panic, less one.
pub var EXTRA_STATUS: Int;
#[thread_local] pub var NOTE: Str;
/// Gathers the message, so that another thread's does not cut into it.
#[thread_local] var LINE: [LINE_SIZE]UInt8;
#[thread_local] var LINE_LENGTH: Int;

pub fn set_status(status: Int) { EXTRA_STATUS = status - 1; }

pub fn set_note(note: Str) { NOTE = note; }

#[unsafe_direct] #[cold]
pub fn panic(message: Str) -> ! {
  add(&"panic: ");
  add(&message);
  unsafe { finish(&" at ", Callers.from(@return_slot())) }
}

#[unsafe_direct] #[cold]
pub fn panic_index(index: Int, length: Int) -> ! {
  add_number(&"panic: index out of bounds: the index is ", index);
  add_number(&" but the length is ", length);
  unsafe { finish(&" at ", Callers.from(@return_slot())) }
}

#[unsafe_direct] #[cold]
pub fn panic_range(start: Int, end: Int, length: Int) -> ! {
  add_number(&"panic: range out of bounds: the range is ", start);
  add_number(&"..", end);
  add_number(&" but the length is ", length);
  unsafe { finish(&" at ", Callers.from(@return_slot())) }
}

#[cfg(stage0)]
pub fn panic_division() -> ! { panic("division by zero") }

/// While a confined block runs, it is a real fault.
#[cfg(not(stage0))]
#[unsafe_direct] #[cold]
pub fn panic_division() -> ! {
  if checkpoint.INNERMOST != null { unsafe { @divide_unchecked(1, 0); } }
  panic("division by zero")
}

#[cold]
pub fn panic_unwrap(what: Str) -> ! { panic(what) }

#[cold]
pub fn panic_conversion() -> ! { panic("the value does not fit the type it is converted to") }

#[cold]
pub fn panic_overflow() -> ! { panic("integer overflow") }

#[unsafe_direct] #[cold]
pub fn panic_contract(message: Str, name_caller: Bool) -> ! {
  add(&"contract violated: ");
  add(&message);
  let callers = unsafe { Callers.from(@return_slot()) };
  // The innermost position is the clause's own, unless the clause is the library's.
  var outer = callers;
  if outer.next() is Some(site) && message.contains(site.file_name()) {
    finish(&if name_caller { ", called at " } else { "" }, outer);
  }
  finish(&", called at ", callers)
}

/// A function that overflows the stack has no row of its own, so this looks for its caller's.
#[cold]
pub fn panic_stack_overflow(lowest: Int, highest: Int) -> ! {
  add(&"panic: stack overflow");
  finish(&" at ", Callers.between(lowest, highest))
}

/// Adds the first position after `joint`, unless that is empty, and ends the program.
#[cold]
fn finish(joint: &Str, callers: Callers) -> ! {
  if !joint.is_empty() { add_position(joint, &mut callers); }
  var shown = if wants_backtrace() { 0 } else { BACKTRACE_LIMIT };
  while shown < BACKTRACE_LIMIT && add_position(&"\n  called at ", &mut callers) { shown += 1; }
  if !NOTE.is_empty() {
    add(&"\n");
    add(&NOTE);
  }
  add(&"\n");
  write_line();
  console.abort(1 + EXTRA_STATUS)
}

#[unsafe_direct] #[cold]
fn add_position(prefix: &Str, callers: &mut Callers) -> Bool {
  if callers.next() is Some(site) {
    add(prefix);
    let name = site.file_name();
    add(&name);
    unsafe { @forget(name); }
    add_number(&":", site.line);
    add_number(&":", site.column);
    return true;
  }
  false
}

#[cold]
fn add_number(prefix: &Str, number: Int) {
  add(prefix);
  if number < 0 { add_byte(45); }
  add_digits(number.abs() as UInt);
}

#[cold]
fn add_digits(number: UInt) {
  if number >= 10 { add_digits(number / 10); }
  add_byte(48 + (number % 10) as UInt8);
}

#[cold]
fn add(text: &Str) {
  // A fault from here on must not be taken for the running block's.
  checkpoint.INNERMOST = null;
  for byte in text.as_bytes() { add_byte(byte); }
}

#[cold]
fn add_byte(byte: UInt8) {
  LINE[LINE_LENGTH & (LINE_SIZE - 1)] = byte;
  LINE_LENGTH += 1;
  if LINE_LENGTH == LINE_SIZE { write_line(); }
}

#[unsafe_direct] #[cold]
fn write_line() {
  write_static(unsafe { Str{ bytes: &LINE[0] as *UInt8, length: LINE_LENGTH, owner: null } });
  LINE_LENGTH = 0;
}

/// Writes a string that owns no memory to standard error. Even its drop would need the heap's code.
#[unsafe_direct]
pub fn write_static(text: Str) {
  console.write_error(text);
  unsafe { @forget(text); }
}

#[cold]
pub fn panic_callback() -> ! { panic("a closure that captures variables cannot be given to C") }

#[cold]
pub fn panic_reentry() -> ! {
  panic("a closure that changes what it captured was copied or called again while it was running")
}

#[cold]
pub fn panic_crossing() -> ! {
  panic("this function cannot go to another thread: its captures or globals are not safe to share")
}

#[unsafe_direct]
fn wants_backtrace() -> Bool {
  unsafe {
    let value = libc.getenv("XIOM_BACKTRACE".bytes);
    value != null && *value != 0 && *value != 48
  }
}

// Ends the program with a message that names a place in the user's code.
//
// The compiler leaves a table of every call (docs/library-interface.md has the layout). A return
// address finds its row, and the row's frame size finds the next return address.
module runtime.panics

use runtime.checkpoint;
use runtime.os.console;

pub type Site = {
  return_address: Int32;
  frame_size: UInt32;
  line: UInt32;
  file: UInt16;
  column: UInt16;
}

/// The user's positions on a stack, innermost first.
pub type Callers = {
  slot: *Int;
  /// The row after the one last given, which an inlined call follows with more for its address.
  row: Int;
}

const BACKTRACE_LIMIT: Int = 64;

/// The exit status of a panic, less one.
var EXTRA_STATUS: Int;
#[thread_local] var NOTE: Str;

pub fn set_status(status: Int) { EXTRA_STATUS = status - 1; }

pub fn set_note(note: Str) { NOTE = note; }

#[unsafe_direct] #[cold]
pub fn panic(message: Str) -> ! {
  unsafe { report("panic: " + message, " at ", Callers{ slot: @return_slot() as *Int, row: 0 }) }
}

#[cold]
pub fn panic_index(index: Int, length: Int) -> ! {
  panic(
    "index out of bounds: the index is " + index.to_str() + " but the length is " + length.to_str(),
  )
}

#[cold]
pub fn panic_range(start: Int, end: Int, length: Int) -> ! {
  panic(
    "range out of bounds: the range is " + start.to_str() + ".." + end.to_str()
      + " but the length is " + length.to_str(),
  )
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

#[unsafe_direct] #[cold]
pub fn panic_contract(message: Str, name_caller: Bool) -> ! {
  var callers = unsafe { Callers{ slot: @return_slot() as *Int, row: 0 } };
  // The innermost position is the clause's own, unless the clause is the library's.
  var outer = callers;
  var has_caller = true;
  if outer.next() is Some(site) && message.contains(" at " + site.file_name() + ":") {
    callers = outer;
    has_caller = name_caller;
  }
  report("contract violated: " + message, if has_caller { ", called at " } else { "" }, callers)
}

/// A function that overflows the stack has no row of its own, so this looks for its caller's.
#[unsafe_direct] #[cold]
pub fn panic_stack_overflow(lowest: Int, highest: Int) -> ! {
  unsafe {
    var slot = lowest;
    while slot + 8 < highest && find_row(*(slot as *Int), 0) < 0 { slot += 8; }
    report("panic: stack overflow", " at ", Callers{ slot: slot as *Int, row: 0 })
  }
}

/// The user's positions on the caller's stack, innermost first.
#[unsafe_direct]
pub fn positions() -> Vec[Str] {
  var callers = unsafe { Callers{ slot: @return_slot() as *Int, row: 0 } };
  var texts = Vec[Str].new();
  while let Some(site) = callers.next() { texts.push(site.to_str()); }
  texts
}

/// Writes `cause`, and then the first position after `joint`, unless that is empty.
fn report(cause: Str, joint: Str, callers: Callers) -> ! {
  // A fault from here on must not be taken for the running block's.
  checkpoint.INNERMOST = null;
  var rest = callers;
  var text = cause;
  if !joint.is_empty() && rest.next() is Some(site) { text += joint + site.to_str(); }
  text += "\n";
  if console.wants_backtrace() {
    for _ in 0..BACKTRACE_LIMIT {
      if rest.next() is Some(site) { text += "  called at " + site.to_str() + "\n"; }
    }
  }
  if !NOTE.is_empty() { text += NOTE + "\n"; }
  console.write_error(text);
  console.abort(1 + EXTRA_STATUS)
}

#[unsafe_direct]
pub fn Callers.next(&mut self) -> Option[Site] {
  unsafe {
    loop {
      var row = find_row(*self.slot, self.row);
      if row < 0 {
        if self.row == 0 { return None; }
        self.slot = (self.slot as Int + 8 + site_at(self.row - 1).frame_size as Int) as *Int;
      }
      self.row = row + 1;
      if row >= 0 && site_at(row).line != 0 { return Some(site_at(row)); }
    }
  }
}

#[unsafe_direct]
fn site_count() -> Int { unsafe { *(@call_sites() as *UInt32) as Int } }

#[unsafe_direct]
fn site_at(row: Int) -> Site { unsafe { ((@call_sites() + 8) as *Site)[row] } }

/// The first row for `address`, from row `start` on, or -1.
#[unsafe_direct]
fn find_row(address: Int, start: Int) -> Int {
  let offset = unsafe { address - @call_sites() as Int };
  if offset != offset as Int32 as Int { return -1; }
  var low = start;
  var high = site_count();
  while low < high {
    let middle = (low + high) >> 1;
    if (site_at(middle).return_address as Int) < offset {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if low < site_count() && site_at(low).return_address as Int == offset { low } else { -1 }
}

#[unsafe_direct]
fn Site.file_name(&self) -> Str {
  unsafe {
    let names = (@call_sites() + (8 + site_count() * sizeof[Site]())) as *Int32;
    Str.from_cstring(@call_sites() + names[self.file as Int] as Int)
  }
}

pub fn Site.to_str(&self) -> Str {
  self.file_name() + ":" + (self.line as Int).to_str() + ":" + (self.column as Int).to_str()
}

#[cold]
pub fn panic_unwrap(what: Str) -> ! { panic(what) }

#[cold]
pub fn panic_conversion() -> ! { panic("the value does not fit the type it is converted to") }

#[cold]
pub fn panic_overflow() -> ! { panic("integer overflow") }

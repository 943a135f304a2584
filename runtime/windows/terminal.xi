// Reads and writes a console. Only the wide functions carry every character, whatever its code page.
module runtime.os.terminal

use runtime.os.error;
use runtime.os.wide;

extern "C" {
  fn GetConsoleMode(handle: Int, mode: *Int32) -> Int32;
  fn SetConsoleMode(handle: Int, mode: Int32) -> Int32;
  fn ReadConsoleW(handle: Int, units: *UInt16, room: Int32, done: *Int32, control: Int) -> Int32;
  fn WriteConsoleW(handle: Int, units: *UInt16, count: Int32, done: *Int32, unused: Int) -> Int32;
}

const VIRTUAL_TERMINAL: Int32 = 0x4;
const UNITS: Int = 1024;
/// Ctrl-Z, which ends the input when it starts a line.
const END_OF_INPUT: UInt16 = 0x1A;

/// `TYPED[START..END]` has been read from the console, and not yet given out.
var TYPED: [3 * (UNITS + 1)]UInt8;
var START: Int;
var END: Int;

#[unsafe_direct]
pub fn is_console(handle: Int) -> Bool {
  var mode: Int32 = 0;
  unsafe { GetConsoleMode(handle, &mut mode as *Int32) != 0 }
}

/// Makes a console act on escape sequences, such as those for colour, in place of showing them.
#[unsafe_direct]
pub fn allow_escapes(handle: Int) {
  var mode: Int32 = 0;
  unsafe {
    if GetConsoleMode(handle, &mut mode as *Int32) != 0 {
      SetConsoleMode(handle, mode | VIRTUAL_TERMINAL);
    }
  }
}

/// Writes at most `count` bytes of UTF-8. It allocates nothing, since panics use it.
#[unsafe_direct]
pub fn write_text(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  var units: [UNITS]UInt16;
  var length = count.min(UNITS);
  var done: Int32 = 0;
  unsafe {
    while length < count && length > UNITS - 3 && bytes[length] & 0xC0 == 0x80 { length -= 1; }
    let start = &mut units[0] as *UInt16;
    let widened = wide.widen(bytes, length, start) as Int32;
    error.require(WriteConsoleW(handle, start, widened, &mut done as *Int32, 0))?;
  }
  Ok(length)
}

/// Reads at most `count` bytes of UTF-8, and gives 0 at the end. One thread calls at a time.
#[unsafe_direct]
pub fn read_typed(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  if START == END { refill(handle)?; }
  let length = count.min(END - START);
  unsafe { @byte_copy(bytes, &TYPED[0] as *UInt8 + START, length); }
  START += length;
  Ok(length)
}

#[unsafe_direct]
fn refill(handle: Int) -> Result[Int, Int] {
  var units: [UNITS + 1]UInt16;
  unsafe {
    var count = read_units(handle, &mut units[0] as *UInt16, UNITS)?;
    let ends_in_half_a_pair = units[UNITS - 1] & 0xFC00 == 0xD800;
    if ends_in_half_a_pair { count += read_units(handle, &mut units[UNITS] as *UInt16, 1)?; }
    if units[0] == END_OF_INPUT { count = 0; }
    START = 0;
    END = wide.narrow(&units[0] as *UInt16, count, &mut TYPED[0] as *UInt8);
  }
  Ok(0)
}

#[unsafe_direct]
fn read_units(handle: Int, units: *UInt16, room: Int) -> Result[Int, Int] {
  var done: Int32 = 0;
  unsafe { error.require(ReadConsoleW(handle, units, room as Int32, &mut done as *Int32, 0))?; }
  Ok(done as Int)
}

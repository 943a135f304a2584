// The standard streams, and leaving the process. Standard output is C's own stream, so that it
// keeps its order with `printf`.
module runtime.os.console

use runtime.count;
use runtime.os.error;
use runtime.stack;
use xiom.prelude.text.static_text;

extern "C" {
  var stdout: *UInt8;
  fn setvbuf(stream: *UInt8, buffer: *UInt8, mode: Int32, size: Int) -> Int32;
  fn fwrite_unlocked(bytes: *UInt8, size: Int, count: Int, stream: *UInt8) -> Int;
  fn fputc_unlocked(byte: Int32, stream: *UInt8) -> Int32;
  fn flockfile(stream: *UInt8);
  fn funlockfile(stream: *UInt8);
  fn fflush(stream: *UInt8) -> Int32;
  fn ferror(stream: *UInt8) -> Int32;
  fn strerror(code: Int32) -> *UInt8;
  fn isatty(file: Int32) -> Int32;
  fn write(file: Int32, bytes: *UInt8, count: Int) -> Int;
  fn __cxa_atexit(action: *UInt8, argument: *UInt8, library: *UInt8) -> Int32;
  fn exit(status: Int32);
  fn _exit(status: Int32);
}

const BUFFER_SIZE: Int = 64 << 10;
const FULLY_BUFFERED: Int32 = 0;

var BUFFER: [BUFFER_SIZE]UInt8;

#[unsafe_direct]
pub fn prepare() {
  if is_terminal(1) { return; }
  unsafe { setvbuf(stdout, &mut BUFFER[0] as *UInt8, FULLY_BUFFERED, BUFFER_SIZE); }
}

/// `stream` is 0, 1 or 2.
#[unsafe_direct]
pub fn is_terminal(stream: Int) -> Bool { unsafe { isatty(stream as Int32) == 1 } }

/// Writes to standard output, with no other thread's text in between. False if that failed.
#[unsafe_direct]
pub fn write_output(bytes: *UInt8, length: Int, end_line: Bool) -> Bool {
  stack.probe();
  let shared = count.OTHER_THREADS != 0;
  unsafe {
    if shared { flockfile(stdout); }
    let written = fwrite_unlocked(bytes, 1, length, stdout) == length
      && (!end_line || fputc_unlocked(10, stdout) >= 0);
    if shared { funlockfile(stdout); }
    written
  }
}

#[unsafe_direct]
pub fn flush() -> Bool { unsafe { fflush(stdout) == 0 && ferror(stdout) == 0 } }

/// Why `write_output` or `flush` has just failed.
#[unsafe_direct]
pub fn failure() -> Str { unsafe { static_text(strerror(error.last() as Int32)) } }

/// Writes to standard error, after all that standard output holds.
#[unsafe_direct] #[cold]
pub fn write_error(text: Str) {
  flush();
  var done = 0;
  while done < text.length {
    let written = unsafe { write(2, text.bytes + done, text.length - done) };
    if written < 0 && error.last() != error.INTERRUPTED { return; }
    if written > 0 { done += written; }
  }
}

/// Makes the C function `action` one of C's exit handlers.
#[unsafe_direct]
pub fn at_exit(action: *UInt8) { unsafe { __cxa_atexit(action, null, null); } }

/// Leaves by way of C's exit handlers.
#[unsafe_direct]
pub fn leave(status: Int) -> ! { unsafe { loop { exit(status as Int32); } } }

/// Leaves at once, whatever other threads are doing.
#[unsafe_direct]
pub fn abort(status: Int) -> ! {
  unsafe {
    fflush(null);
    loop { _exit(status as Int32); }
  }
}

// The standard streams, and leaving the process. Standard output is C's own stream, so that it
// keeps its order with `printf`. No stream translates line ends.
module runtime.os.console

use runtime.count;
use runtime.files;
use runtime.os.error;
use runtime.os.file;
use runtime.os.terminal;
use runtime.stack;
use xiom.prelude.text.static_text;

extern "C" {
  fn __acrt_iob_func(stream: Int32) -> *UInt8;
  fn _setmode(file: Int32, mode: Int32) -> Int32;
  fn setvbuf(stream: *UInt8, buffer: *UInt8, mode: Int32, size: Int) -> Int32;
  fn _fwrite_nolock(bytes: *UInt8, size: Int, count: Int, stream: *UInt8) -> Int;
  fn _fputc_nolock(byte: Int32, stream: *UInt8) -> Int32;
  fn _lock_file(stream: *UInt8);
  fn _unlock_file(stream: *UInt8);
  fn fflush(stream: *UInt8) -> Int32;
  fn ferror(stream: *UInt8) -> Int32;
  fn _errno() -> *Int32;
  fn strerror(code: Int32) -> *UInt8;
  fn _crt_atexit(action: *UInt8) -> Int32;
  fn exit(status: Int32);
  fn GetCurrentProcess() -> Int;
  fn TerminateProcess(process: Int, status: Int32) -> Int32;
}

const BUFFER_SIZE: Int = 64 << 10;
const FULLY_BUFFERED: Int32 = 0;
const O_BINARY: Int32 = 0x8000;

var BUFFER: [BUFFER_SIZE]UInt8;
var WRITES_TO_CONSOLE: Bool;

#[unsafe_direct]
pub fn prepare() {
  unsafe {
    for stream in 0..3 { _setmode(stream as Int32, O_BINARY); }
    for stream in 1..3 { terminal.allow_escapes(file.standard(stream)); }
    WRITES_TO_CONSOLE = is_terminal(1);
    if !WRITES_TO_CONSOLE {
      setvbuf(__acrt_iob_func(1), &mut BUFFER[0] as *UInt8, FULLY_BUFFERED, BUFFER_SIZE);
    }
  }
}

/// `stream` is 0, 1 or 2.
pub fn is_terminal(stream: Int) -> Bool { terminal.is_console(file.standard(stream)) }

/// Writes to standard output, with no other thread's text in between. False if that failed.
#[unsafe_direct]
pub fn write_output(bytes: *UInt8, length: Int, end_line: Bool) -> Bool {
  stack.probe();
  let shared = count.OTHER_THREADS != 0;
  unsafe {
    let output = __acrt_iob_func(1);
    if shared { _lock_file(output); }
    let written = if WRITES_TO_CONSOLE {
      write_past_c(Slice[UInt8]{ data: bytes, length })
        && (!end_line || write_past_c("\n".as_bytes()))
    } else {
      _fwrite_nolock(bytes, 1, length, output) == length
        && (!end_line || _fputc_nolock(10, output) >= 0)
    };
    if shared { _unlock_file(output); }
    written
  }
}

/// C would send a console one byte at a time, in the console's own code page.
fn write_past_c(bytes: Slice[UInt8]) -> Bool {
  flush() && files.write_all(file.standard(1), bytes).is_ok()
}

#[unsafe_direct]
pub fn flush() -> Bool {
  unsafe { fflush(__acrt_iob_func(1)) == 0 && ferror(__acrt_iob_func(1)) == 0 }
}

/// Why `write_output` or `flush` has just failed.
/// It allocates nothing, so that a program with no other use for the heap is built without it.
#[unsafe_direct]
pub fn failure() -> Str {
  let code = error.last();
  unsafe {
    static_text(strerror(if code == error.BROKEN_PIPE { code as Int32 } else { *_errno() }))
  }
}

/// Writes to standard error, after all that standard output holds.
pub fn write_error(text: Str) {
  flush();
  files.write_all(file.standard(2), text.as_bytes());
}

/// Makes the C function `action` one of C's exit handlers.
#[unsafe_direct]
pub fn at_exit(action: *UInt8) { unsafe { _crt_atexit(action); } }

/// Leaves by way of C's exit handlers.
#[unsafe_direct]
pub fn leave(status: Int) -> ! {
  unsafe { loop { exit(status as Int32); } }
}

/// Leaves at once, whatever other threads are doing.
#[unsafe_direct]
pub fn abort(status: Int) -> ! {
  unsafe {
    fflush(null);
    loop { TerminateProcess(GetCurrentProcess(), status as Int32); }
  }
}

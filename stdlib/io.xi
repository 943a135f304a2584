// Printing, files, and the process's arguments and exit.
module xiom.io

use runtime.os.console;
use runtime.start;

pub use xiom.io.fs.*;
#[cfg(not(stage0))]
pub use xiom.io.streams.*;
#[cfg(not(stage0))]
pub use xiom.older.io.*;

/// Writes the text of `value` to standard output. If that fails, the program ends and says why.
pub fn print[T](value: T) { write_output(value.to_str(), false); }

/// Like `print`, and then ends the line.
pub fn println[T](value: T) { write_output(value.to_str(), true); }

/// Writes the text of `value` to standard error.
pub fn eprint[T](value: T) { console.write_error(value.to_str()); }

/// Like `eprint`, and then ends the line.
pub fn eprintln[T](value: T) { console.write_error(value.to_str() + "\n"); }

/// Sends on what standard output holds.
pub fn flush_stdout() { if !console.flush() { start.lose_output(); } }

/// Whether standard input (0), output (1) or error (2) is a terminal.
pub fn is_terminal(stream: Int) -> Bool { console.is_terminal(stream) }

/// Flushes standard output, and ends the process with `status`.
pub fn exit(status: Int) -> ! { start.exit(status) }

fn write_output(text: Str, end_line: Bool) {
  if !console.write_output(text.bytes, text.length, end_line) { start.lose_output(); }
}

// Printing, files, and the process's arguments and exit.
module xiom.io

use runtime.os.console;
use runtime.start;

#[cfg(heap_check)] use runtime.os.file;
#[cfg(heap_check)] use runtime.output;
#[cfg(heap_check)] use xiom.prelude.samples.Sample;

pub use xiom.io.fs.*;
#[cfg(not(stage0))]
pub use xiom.io.streams.*;
#[cfg(not(stage0))]
pub use xiom.older.io.*;

/// Writes the text of `value` to standard output. If that fails, the program ends and says why.
pub fn print[T](value: T)
  ensures: Sample.of(&value)@pre is Sample.Text(text) => output.may_end_with(text, "")
{
  write_output(value.to_str(), false);
}

/// Like `print`, and then ends the line.
pub fn println[T](value: T)
  ensures: output.may_end_with(
    if Sample.of(&value)@pre is Sample.Text(text) { text } else { "" },
    "\n",
  )
{
  write_output(value.to_str(), true);
}

/// Writes the text of `value` to standard error.
pub fn eprint[T](value: T)
  ensures: output.may_be_sent()
{
  console.write_error(value.to_str());
}

/// Like `eprint`, and then ends the line.
pub fn eprintln[T](value: T)
  ensures: output.may_be_sent()
{
  console.write_error(value.to_str() + "\n");
}

/// Sends on what standard output holds.
pub fn flush_stdout()
  ensures: output.may_be_sent()
{
  if !console.flush() { start.lose_output(); }
}

/// Whether standard input (0), output (1) or error (2) is a terminal.
pub fn is_terminal(stream: Int) -> Bool
  ensures: result => !(file.handle_metadata(file.standard(stream)) is Ok(found) && found.is_file)
{
  console.is_terminal(stream)
}

/// Flushes standard output, and ends the process with `status`.
pub fn exit(status: Int) -> !
  ensures: false
{
  start.exit(status)
}

fn write_output(text: Str, end_line: Bool) {
  if !console.write_output(text.bytes, text.length, end_line) { start.lose_output(); }
}

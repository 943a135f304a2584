// Older helpers in `xiom.io` that know a file by its number.
module xiom.older.handles

use runtime.files;
use runtime.files.OpenMode;
use runtime.os.file;
use xiom.io;
use xiom.io.failure.IOError;
use xiom.io.failure.Operation;
use xiom.io.fs;
use xiom.io.reader.Reader;
use xiom.io.streams;

#[cfg(heap_check)] use runtime.threads;

/// Reads lines from a handle that `open` or `stdin_file` gave.
#[opaque]
pub type BufReader = { inner: Int; reader: Reader; }

/// Gathers bytes for a handle that `open` gave, until `flush`.
pub type BufWriter = { inner: Int; buf: Vec[UInt8]; }

/// The number of standard input.
pub fn stdin() -> Int
  ensures: file.standard(result) == stdin_file()
{
  0
}

/// The number of standard output.
pub fn stdout() -> Int
  ensures: file.standard(result) == stdout_file()
{
  1
}

/// The number of standard error.
pub fn stderr() -> Int
  ensures: file.standard(result) == stderr_file()
{
  2
}

/// The handle of standard input.
pub fn stdin_file() -> Int
  ensures: result == file.standard(stdin())
{
  file.standard(0)
}

/// The handle of standard output.
pub fn stdout_file() -> Int
  ensures: result == file.standard(stdout())
{
  file.standard(1)
}

/// The handle of standard error.
pub fn stderr_file() -> Int
  ensures: result == file.standard(stderr())
{
  file.standard(2)
}

/// Opens a file in one of C's modes, and gives a handle for `close`.
pub fn open(name: Str, mode: Str) -> Result[Int, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  match mode.replace("b", "") {
    "r" => Operation.Read.explain(name, file.open_file(name, OpenMode.Read)),
    "w" => Operation.Create.explain(name, file.open_file(name, OpenMode.Create)),
    "a" | "a+" => Operation.OpenToAppend.explain(name, file.open_file(name, OpenMode.Append)),
    "r+" | "w+" => {
      if mode.starts_with("r") { fs.metadata(name)?; } else { fs.write_file(name, "")?; }
      Operation.Create.explain(name, file.open_file(name, OpenMode.Update))
    }
    _ => Err(Operation.Read.failure(name, "Unknown mode " + mode)),
  }
}

/// Closes a handle that `open` gave.
pub fn close(handle: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name_of(handle))
  ensures: result.is_ok() && threads.is_alone() => file.sync(handle).is_err()
{
  Operation.Write.confirm(name_of(handle), file.close_file(handle))
}

/// Waits until what was written to a handle is on the disk.
pub fn fsync(handle: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name_of(handle))
{
  Operation.Write.confirm(name_of(handle), file.sync(handle))
}

fn name_of(handle: Int) -> Str { "handle " + handle.to_str() }

/// A reader of `handle`.
pub fn BufReader.new(handle: Int) -> BufReader
  ensures: result.reader.handle == result.inner
{
  BufReader{ inner: handle, reader: Reader.new(handle) }
}

/// The next line, without its LF or CRLF. `None` at the end.
pub fn BufReader.next_line(&mut self) -> Result[Option[Str], IOError]
  ensures: result is Ok(Some(line)) => !line.contains("\n")
{
  if self.inner == stdin_file() { return Ok(streams.next_line()); }
  Operation.Read.explain(name_of(self.inner), self.reader.line())
}

/// Replaces `line` with the next one, and gives its length, which is 0 at the end too.
pub fn BufReader.read_line(&mut self, line: &mut Str) -> Result[Int, IOError]
  ensures: result is Ok(count) => count == line.len()
{
  *line = self.next_line()?.unwrap_or("");
  Ok(line.len())
}

/// The remaining lines, up to the end or a failure.
pub fn BufReader.lines(&mut self) -> Vec[Str]
  ensures: result.none(|line| line.contains("\n"))
{
  var all = Vec[Str].new();
  while let Ok(Some(line)) = self.next_line() { all.push(line); }
  all
}

/// A writer to `handle`.
pub fn BufWriter.new(handle: Int) -> BufWriter
  ensures: result.buf.is_empty()
{
  BufWriter{ inner: handle, buf: Vec[UInt8].new() }
}

/// Gathers `bytes`, and gives how many they are.
pub fn BufWriter.write(&mut self, bytes: Slice[UInt8]) -> Result[Int, IOError]
  ensures: result is Ok(count) && count == bytes.len()
{
  self.buf.extend(bytes);
  Ok(bytes.len())
}

/// Writes what was gathered.
pub fn BufWriter.flush(&mut self) -> Result[(), IOError]
  ensures: self.buf.is_empty()
{
  io.flush_stdout();
  let outcome = files.write_all(self.inner, &self.buf);
  self.buf.clear();
  Operation.Write.confirm(name_of(self.inner), outcome)
}

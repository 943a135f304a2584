// Standard input, and buffered files.
module xiom.io.streams

use runtime.checkpoint;
use runtime.files;
use runtime.files.OpenMode;
use runtime.lock;
use runtime.os.console;
use runtime.os.error;
use runtime.os.file;
use runtime.runs;
use runtime.stack;
use runtime.start;
use xiom.io.failure.IOError;
use xiom.io.failure.Operation;
use xiom.io.reader.Reader;

#[cfg(heap_check)] use runtime.threads;

pub use runtime.files.SeekFrom;

/// An open file. What is written reaches the system at `flush`, `sync`, `close` or the drop.
#[opaque]
pub type File = {
  name: Str;
  handle: Int;
  reader: Reader;
  unwritten: Vec[UInt8];
  read_failure: Option[IOError];
}

const WRITE_SIZE: Int = 64 << 10;
const CLOSED: Int = -1;

var INPUT: Reader;
var INPUT_LOCK: Int32;

/// The next line of standard input, without its LF or CRLF. `None` at the end.
pub fn next_line() -> Option[Str]
  ensures: result is Some(text) => !text.contains("\n")
{
  with_input(fn(input: &mut Reader) -> Result[Option[Str], Int] { input.line() })
}

/// All the rest of standard input.
pub fn read_all_stdin() -> Str
  ensures: threads.is_alone() => INPUT.start == INPUT.end
{
  read_stdin(Int.max_value())
}

/// The next `count` bytes of standard input, or fewer if it ends first.
pub fn read_stdin(count: Int) -> Str
  ensures: result.len() <= count.max(0)
{
  with_input(fn(input: &mut Reader) -> Result[Str, Int] { input.read_text(count) })
}

/// A failure ends the program, since it must not pass for the end of the input.
#[unsafe_direct]
fn with_input[T](work: impl fn(&mut Reader) -> Result[T, Int]) -> T {
  stack.probe();
  checkpoint.note_store();
  let word = unsafe { &mut INPUT_LOCK as *Int32 };
  lock.acquire(word);
  INPUT.handle = file.standard(0);
  let outcome = work(&mut INPUT);
  lock.release(word);
  match outcome {
    Ok(value) => value,
    Err(code) => {
      console.write_error("error: cannot read standard input: " + error.describe(code) + "\n");
      start.exit(1)
    }
  }
}

/// Opens a file for reading.
pub fn File.open(name: Str) -> Result[File, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  File.with_mode(name, OpenMode.Read, Operation.Read)
}

/// Creates a file, or empties it, for writing.
pub fn File.create(name: Str) -> Result[File, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  File.with_mode(name, OpenMode.Create, Operation.Create)
}

/// Opens a file for writing at its end, and creates it if needed.
pub fn File.append(name: Str) -> Result[File, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  File.with_mode(name, OpenMode.Append, Operation.OpenToAppend)
}

/// Opens a file for reading and writing, and creates it if needed.
pub fn File.update(name: Str) -> Result[File, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  File.with_mode(name, OpenMode.Update, Operation.Create)
}

fn File.with_mode(name: Str, mode: OpenMode, operation: Operation) -> Result[File, IOError] {
  let opened = operation.explain(name, file.open_file(name, mode))?;
  if file.handle_metadata(opened) is Ok(found) && found.is_dir {
    file.close_file(opened);
    return Err(operation.failure(name, "Is a directory"));
  }
  Ok(File{
    name: name,
    handle: opened,
    reader: Reader.new(opened),
    unwritten: Vec[UInt8].new(),
    read_failure: None,
  })
}

/// The next line, without its LF or CRLF. `None` at the end, and after a failure, which `close`
/// then reports. `read_line` reports it at once.
pub fn File.next_line(&mut self) -> Option[Str]
  ensures: result is Some(text) => !text.contains("\n")
{
  match self.read_line() {
    Ok(line) => line,
    Err(failure) => {
      self.read_failure = Some(failure);
      None
    }
  }
}

/// The next line, without its LF or CRLF. `None` at the end.
pub fn File.read_line(&mut self) -> Result[Option[Str], IOError]
  ensures: result is Ok(Some(text)) => !text.contains("\n")
{
  self.flush()?;
  Operation.Read.explain(self.name, self.reader.line())
}

/// Adds some bytes to `bytes`, and gives how many. 0 means the end.
pub fn File.read(&mut self, bytes: &mut Vec[UInt8]) -> Result[Int, IOError]
  ensures: result is Ok(count) => bytes.len() == bytes.len()@pre + count
{
  self.flush()?;
  Operation.Read.explain(self.name, self.reader.read(bytes, Int.max_value()))
}

/// Adds `limit` bytes to `bytes`, or all that remain, and gives how many.
pub fn File.read_up_to(&mut self, bytes: &mut Vec[UInt8], limit: Int) -> Result[Int, IOError]
  ensures: result is Ok(count) => count <= limit.max(0) && bytes.len() == bytes.len()@pre + count
{
  self.flush()?;
  Operation.Read.explain(self.name, self.reader.read_fully(bytes, limit))
}

/// Adds all the remaining bytes to `bytes`, and gives how many.
pub fn File.read_to_end(&mut self, bytes: &mut Vec[UInt8]) -> Result[Int, IOError]
  ensures: result is Ok(count) => bytes.len() == bytes.len()@pre + count
{
  self.read_up_to(bytes, Int.max_value())
}

/// All the rest of the file.
pub fn File.read_to_string(&mut self) -> Result[Str, IOError]
  ensures: result is Err(failure) => failure.message.contains(self.name)
{
  self.flush()?;
  Operation.Read.explain(self.name, self.reader.read_text(Int.max_value()))
}

/// Overwrites every element of `bytes`. It is an error if the file ends first.
#[inline]
pub fn File.read_exact(&mut self, bytes: &mut Vec[UInt8]) -> Result[(), IOError]
  ensures: result.is_ok() => bytes.len() == bytes.len()@pre
{
  if self.reader.copy_waiting(bytes) { Ok(()) } else { self.read_exact_slowly(bytes) }
}

fn File.read_exact_slowly(&mut self, bytes: &mut Vec[UInt8]) -> Result[(), IOError] {
  let wanted = bytes.len();
  bytes.clear();
  if self.read_up_to(bytes, wanted)? == wanted { return Ok(()); }
  Err(Operation.Read.failure(self.name, "Unexpected end of file"))
}

/// Writes all of `bytes`.
#[unsafe_direct] #[inline]
pub fn File.write_all(&mut self, bytes: Slice[UInt8]) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(self.name)
{
  // While something is unwritten, nothing has been read ahead.
  let held = self.unwritten.len();
  if held == 0 || bytes.len() > self.unwritten.capacity() - held {
    return self.write_slowly(bytes);
  }
  unsafe { runs.copy_bytes(self.unwritten.data + held, bytes.data, bytes.len()); }
  self.unwritten.length += bytes.len();
  Ok(())
}

#[cold]
fn File.write_slowly(&mut self, bytes: Slice[UInt8]) -> Result[(), IOError] {
  let ahead = self.reader.discard();
  if ahead > 0 { self.seek(SeekFrom.Current(-ahead))?; }
  if self.unwritten.len() + bytes.len() > WRITE_SIZE { self.flush()?; }
  if bytes.len() > WRITE_SIZE {
    return Operation.Write.confirm(self.name, files.write_all(self.handle, bytes));
  }
  self.unwritten.extend(bytes);
  Ok(())
}

/// Writes all of `bytes`, and gives how many they are.
pub fn File.write(&mut self, bytes: Slice[UInt8]) -> Result[Int, IOError]
  ensures: result is Ok(count) => count == bytes.len()
{
  self.write_all(bytes)?;
  Ok(bytes.len())
}

/// Writes all of `text`.
pub fn File.write_str(&mut self, text: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(self.name)
  ensures: result.is_ok() && text.len() <= WRITE_SIZE => self.unwritten.ends_with(text.as_bytes())
{
  self.write_all(text.as_bytes())
}

/// Hands what was written to the system.
pub fn File.flush(&mut self) -> Result[(), IOError]
  ensures: self.unwritten.is_empty()
{
  if self.unwritten.is_empty() { return Ok(()); }
  let outcome = files.write_all(self.handle, &self.unwritten);
  self.unwritten.clear();
  Operation.Write.confirm(self.name, outcome)
}

/// Waits until what was written is on the disk.
pub fn File.sync(&mut self) -> Result[(), IOError]
  ensures: self.unwritten.is_empty()
{
  self.flush()?;
  Operation.Write.confirm(self.name, file.sync(self.handle))
}

/// Moves to another place, and gives its distance from the start.
pub fn File.seek(&mut self, target: SeekFrom) -> Result[Int, IOError]
  ensures: result is Ok(offset) => offset >= 0
{
  self.flush()?;
  let ahead = self.reader.discard();
  if ahead > 0 {
    Operation.Seek.explain(self.name, file.seek(self.handle, SeekFrom.Current(-ahead)))?;
  }
  Operation.Seek.explain(self.name, file.seek(self.handle, target))
}

/// The distance from the start.
pub fn File.stream_position(&mut self) -> Result[Int, IOError]
  ensures: result is Ok(distance) => distance >= 0
{
  self.seek(SeekFrom.Current(0))
}

/// Cuts the file short, or lengthens it with zeros.
pub fn File.set_len(&mut self, size: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(self.name)
{
  self.stream_position()?;
  Operation.Write.confirm(self.name, file.set_size(self.handle, size))
}

/// Flushes and closes the file, and reports what went wrong.
#[consumes]
pub fn File.close(self) -> Result[(), IOError]
  ensures: self.handle == CLOSED && self.unwritten.is_empty()
{
  self.finish()
}

fn File.finish(&mut self) -> Result[(), IOError] {
  if self.handle == CLOSED { return Ok(()); }
  let flushed = self.flush();
  let closed = Operation.Write.confirm(self.name, file.close_file(self.handle));
  self.handle = CLOSED;
  if self.read_failure is Some(failure) { return Err(failure); }
  flushed?;
  closed
}

impl Drop for File {
  /// Nobody is left to give a failure to, so it is printed, and the program's status becomes 1.
  fn drop(&mut self) {
    if self.finish() is Err(failure) {
      console.write_error("error: " + failure.message + "\n");
      start.FORCED_STATUS = 1;
    }
  }
}

// Older helpers in `xiom.io`.
module xiom.older.io

use runtime.files.SeekFrom;
use xiom.io.failure.IOError;
use xiom.io.failure.Operation;
use xiom.io.fs;
use xiom.io.streams;
use xiom.io.streams.File;
use xiom.methods;
use xiom.path;

pub use xiom.env.var_opt as env_var;
pub use xiom.io.fs.is_dir as dir_exists;
pub use xiom.io.fs.rename as move_file;
pub use xiom.io.println as print_line;
pub use xiom.older.handles.*;
pub use xiom.older.io.read_line as stdin_read_line;
pub use xiom.path.extension;
pub use xiom.path.file_name;
pub use xiom.path.is_absolute;
pub use xiom.path.parent as parent_path;
pub use xiom.time.sleep_ms as sleep;
pub use xiom.time.unix_timestamp as time_now;

/// A source of bytes.
pub interface Read { fn read(&mut self, bytes: &mut Vec[UInt8]) -> Result[Int, IOError]; }

/// A place for bytes.
pub interface Write {
  fn write(&mut self, bytes: Slice[UInt8]) -> Result[Int, IOError];
  fn flush(&mut self) -> Result[(), IOError];
}

/// Has a position that can be moved.
pub interface Seek { fn seek(&mut self, target: SeekFrom) -> Result[Int, IOError]; }

/// Bytes in memory, and a position in them.
pub type Cursor = { data: Vec[UInt8]; pos: Int; }

/// The next line of standard input, which is empty at the end too. `next_line` tells the two apart.
pub fn read_line() -> Str
  ensures: !result.contains("\n")
{
  streams.next_line().unwrap_or("")
}

/// `read_line` without blanks at either end.
pub fn read_line_trim() -> Str
  ensures: result == result.trim()
{
  read_line().trim()
}

/// The next line of standard input, as an integer.
pub fn read_int() -> Result[Int, Str]
  ensures: result is Err(reason) => is_refusal_of(reason, "integer")
{
  parse_int(read_line())
}

/// The next line of standard input, as a float.
pub fn read_float() -> Result[Float64, Str]
  ensures: result is Err(reason) => is_refusal_of(reason, "float")
{
  parse_float(read_line())
}

/// Reads an integer, which may have blanks around it.
pub fn parse_int(text: Str) -> Result[Int, Str]
  ensures: result.is_ok() => !text.trim().is_empty()
{
  text.trim().parse_int().map_err(|cause| refusal(text, "integer", cause))
}

/// Reads a float, which may have blanks around it.
pub fn parse_float(text: Str) -> Result[Float64, Str]
  ensures: result.is_ok() => !text.trim().is_empty()
{
  text.trim().parse_float().map_err(|cause| refusal(text, "float", cause))
}

#[cfg(heap_check)]
fn is_refusal_of(reason: Str, kind: Str) -> Bool {
  reason is "empty input" | "no digits found" || reason.starts_with("invalid " + kind + ": ")
}

fn refusal(text: Str, kind: Str, cause: Str) -> Str {
  if text.trim().is_empty() {
    "empty input"
  } elif cause == "no digits found" {
    cause
  } else {
    "invalid " + kind + ": " + text
  }
}

/// The two with one `/` between them, even if `child` is absolute.
pub fn join_paths(base: Str, child: Str) -> Str
  ensures: result.ends_with(child.trim_start_matches("/"))
{
  if base.is_empty() || child.is_empty() { return base + child; }
  base.trim_end_matches("/") + "/" + child.trim_start_matches("/")
}

/// Copies a file's bytes, and its permissions if the copy is new.
pub fn copy_file(source: Str, target: Str) -> Result[(), IOError]
  ensures: result is Err(failure)
    => failure.message.contains(source) || failure.message.contains(target)
{
  if fs.real_path(source) is Ok(real) && fs.real_path(target) == Ok(real) {
    return Err(Operation.Create.failure(target, "It is the file to be copied"));
  }
  var from = File.open(source)?;
  let is_new = !fs.file_exists(target);
  var to = File.create(target)?;
  if is_new { fs.set_permissions(target, fs.metadata(source)?.permissions & 0o777)?; }
  var bytes = Vec[UInt8].new();
  while from.read(&mut bytes)? > 0 {
    to.write_all(&bytes)?;
    bytes.clear();
  }
  to.close()
}

/// At most `length` bytes from `offset` on.
pub fn read_at(name: Str, offset: Int, length: Int) -> Result[Vec[UInt8], IOError]
  ensures: result is Ok(bytes) => bytes.len() <= length
{
  var bytes = Vec[UInt8].new();
  read_at_into(name, offset, &mut bytes, length)?;
  Ok(bytes)
}

/// Adds at most `length` bytes, from `offset` on, to `bytes`, and gives how many.
pub fn read_at_into(
  name: Str,
  offset: Int,
  bytes: &mut Vec[UInt8],
  length: Int,
) -> Result[Int, IOError]
  ensures: result is Ok(count) => count <= length && bytes.len() == bytes.len()@pre + count
{
  if length < 0 { return Err(Operation.Read.failure(name, "The length is negative")); }
  var source = File.open(name)?;
  source.seek(SeekFrom.Start(offset))?;
  source.read_up_to(bytes, length)
}

/// Overwrites the bytes from `offset` on.
pub fn write_at(name: Str, offset: Int, bytes: Slice[UInt8]) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  var target = File.update(name)?;
  target.seek(SeekFrom.Start(offset))?;
  target.write_all(bytes)?;
  target.close()
}

/// Cuts a file short, or lengthens it with zeros.
pub fn truncate_file(name: Str, size: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  fs.metadata(name)?;
  var target = File.update(name)?;
  target.set_len(size)
}

/// The pieces between line endings. A file that ends in one has a last empty piece.
pub fn read_file_lines(name: Str) -> Result[Vec[Str], IOError]
  ensures: result is Ok(lines) => !lines.is_empty() && lines.none(|line| line.contains("\n"))
{
  Ok(fs.read_file(name)?.replace("\r\n", "\n").split("\n"))
}

/// Writes the lines with a line feed between them, and none after the last.
pub fn write_file_lines(name: Str, lines: Slice[Str]) -> Result[(), IOError]
  ensures: result.is_ok() => !name.is_empty()
{
  fs.write_file(name, lines.join("\n"))
}

/// Adds `line` and a line feed at the end of a file.
pub fn append_line(name: Str, line: Str) -> Result[(), IOError]
  ensures: result.is_ok() => !name.is_empty()
{
  fs.append_file(name, line + "\n")
}

/// Like `append_line`, and waits until it is on the disk.
pub fn append_line_sync(name: Str, line: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  var target = File.append(name)?;
  target.write_str(line + "\n")?;
  target.sync()
}

/// The path of everything below a folder, parents first. Links are not followed.
pub fn list_dir_recursive(folder: Str) -> Result[Vec[Str], IOError]
  ensures: result is Ok(paths) => paths.all(|found| found.starts_with(folder))
{
  var found = Vec[Str].new();
  for name in fs.list_dir(folder)? {
    let child = path.join(folder, name);
    found.push(child);
    if fs.symlink_metadata(child)?.is_dir { found.extend(&list_dir_recursive(child)?); }
  }
  Ok(found)
}

/// A file's size in bytes.
pub fn file_size(name: Str) -> Option[Int]
  ensures: result is Some(size) => size >= 0
{
  Some(fs.metadata(name).ok()?.size)
}

/// When a file last changed, in seconds since 1970.
pub fn file_modified_time(name: Str) -> Option[Int]
  ensures: result.is_some() => !name.is_empty()
{
  Some(fs.metadata(name).ok()?.modified)
}

/// A file's last byte.
pub fn file_last_byte(name: Str) -> Option[UInt8]
  ensures: result.is_some() => !name.is_empty()
{
  read_at(name, file_size(name)? - 1, 1).ok()?.first()
}

/// Whether a file's last byte is a line feed.
pub fn ends_with_newline(name: Str) -> Bool
  ensures: result => !name.is_empty()
{
  file_last_byte(name) is Some(10)
}

/// At the start of `data`.
pub fn Cursor.new(data: Vec[UInt8]) -> Cursor
  ensures: result.pos == 0 && result.data.len() == data.len()@pre
{
  Cursor{ data: data, pos: 0 }
}

/// Adds the remaining bytes to `bytes`, and gives how many.
pub fn Cursor.read(&mut self, bytes: &mut Vec[UInt8]) -> Result[Int, IOError]
  ensures: self.pos == self.data.len()
{
  let start = self.pos.clamp(0, self.data.len());
  self.pos = self.data.len();
  bytes.extend(self.data.slice(start, self.pos));
  Ok(self.pos - start)
}

/// The bytes.
#[consumes]
pub fn Cursor.into_inner(self) -> Vec[UInt8]
  ensures: result.len() == self.data.len()@pre
{
  self.data
}

// Whole files, and folders. No function translates line endings.
module xiom.io.fs

use runtime.files;
use runtime.files.OpenMode;
use runtime.os.environment;
use runtime.os.error;
use runtime.os.file;
use xiom.io.failure.Operation;
use xiom.path;

pub use runtime.files.Metadata;
pub use xiom.env.args;
pub use xiom.io.failure.IOError;

const LEAST_READ: Int = 16 << 10;

/// Every byte of a file, whether or not they are UTF-8.
pub fn read_file(name: Str) -> Result[Str, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  let handle = Operation.Read.explain(name, file.open_file(name, OpenMode.Read))?;
  let outcome = read_handle(handle);
  file.close_file(handle);
  Operation.Read.explain(name, outcome)
}

/// Every byte of a file.
pub fn read_file_bytes(name: Str) -> Result[Vec[UInt8], IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  let text = read_file(name)?;
  Ok(text.as_bytes().to_vec())
}

/// The size is only a hint: a pipe has none, and a file may change.
#[unsafe_direct]
fn read_handle(handle: Int) -> Result[Str, Int] {
  let size = file.handle_metadata(handle)?.size;
  var text = "";
  var room = if size > 0 { size + 1 } else { LEAST_READ };
  loop {
    var piece = unsafe { Str.unwritten(room) };
    var length = 0;
    while length < room {
      let count = unsafe { file.read_some(handle, piece.bytes + length, room - length) }?;
      if count == 0 { return Ok(text + piece.slice(0, length)); }
      length += count;
    }
    text += piece;
    room = LEAST_READ;
  }
}

/// Creates a file, or empties it, and writes `content`.
pub fn write_file(name: Str, content: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  write_file_bytes(name, content.as_bytes())
}

/// Creates a file, or empties it, and writes `content`.
pub fn write_file_bytes(name: Str, content: Slice[UInt8]) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  let handle = Operation.Create.explain(name, file.open_file(name, OpenMode.Create))?;
  Operation.Write.confirm(name, write_and_close(handle, content))
}

/// Adds `content` at the end of a file, which is created if needed.
pub fn append_file(name: Str, content: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  append_file_bytes(name, content.as_bytes())
}

/// Adds `content` at the end of a file, which is created if needed.
pub fn append_file_bytes(name: Str, content: Slice[UInt8]) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  let handle = Operation.OpenToAppend.explain(name, file.open_file(name, OpenMode.Append))?;
  Operation.Append.confirm(name, write_and_close(handle, content))
}

/// Makes a file appear whole or not at all, with `permissions` less the process's mask. A link is
/// followed, and a device or pipe is simply written to.
pub fn replace_file(name: Str, content: Slice[UInt8], permissions: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  if metadata(name) is Ok(found) && !found.is_file { return write_file_bytes(name, content); }
  let target = real_path(name).unwrap_or(name);
  let prefix = path.join(path.parent(target).unwrap_or(""), ".xiom-");
  let (draft, handle) = Operation.Create.explain(
    name,
    create_unique(prefix, fn(draft: Str) -> Result[Int, Int] {
      file.open_file(draft, OpenMode.CreateNew(permissions))
    }),
  )?;
  var outcome = write_and_close(handle, content);
  if outcome.is_ok() { outcome = file.move_path(draft, target); }
  if outcome.is_err() { file.remove_file(draft); }
  Operation.Write.confirm(name, outcome)
}

/// Creates a folder that only its owner can enter, named `prefix` and then something new.
pub fn create_unique_dir(prefix: Str) -> Result[Str, IOError]
  ensures: result is Ok(name) => name.starts_with(prefix)
{
  let outcome =
    create_unique(prefix, fn(name: Str) -> Result[Int, Int] { file.create_folder(name, 0o700) });
  Ok(Operation.CreateFolder.explain(prefix, outcome)?.0)
}

fn create_unique(prefix: Str, create: impl fn(Str) -> Result[Int, Int]) -> Result[(Str, Int), Int] {
  var attempt = 0;
  loop {
    let name = prefix + environment.process_id().to_str() + "-" + attempt.to_str();
    match create(name) {
      Ok(handle) => return Ok((name, handle)),
      Err(code) => if code != error.ALREADY_EXISTS { return Err(code); },
    }
    attempt += 1;
  }
}

fn write_and_close(handle: Int, content: Slice[UInt8]) -> Result[Int, Int] {
  let written = files.write_all(handle, content);
  let closed = file.close_file(handle);
  written?;
  closed
}

/// The size, kind, times and permissions of what `name` leads to.
pub fn metadata(name: Str) -> Result[Metadata, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.Inspect.explain(name, file.metadata(name, true))
}

/// Like `metadata`, but a link is not followed, and is neither a file nor a folder.
pub fn symlink_metadata(name: Str) -> Result[Metadata, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.Inspect.explain(name, file.metadata(name, false))
}

/// Whether `name` leads to anything.
pub fn file_exists(name: Str) -> Bool
  ensures: result => !name.is_empty()
{
  file.metadata(name, true).is_ok()
}

/// Whether `name` leads to an ordinary file.
pub fn is_file(name: Str) -> Bool
  ensures: result => !name.is_empty()
{
  file.metadata(name, true) is Ok(found) && found.is_file
}

/// Whether `name` leads to a folder.
pub fn is_dir(name: Str) -> Bool
  ensures: result => !name.is_empty()
{
  file.metadata(name, true) is Ok(found) && found.is_dir
}

/// The absolute path, with every link followed.
pub fn real_path(name: Str) -> Result[Str, IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.Inspect.explain(name, file.real_path(name))
}

/// Sets Unix's permission bits.
pub fn set_permissions(name: Str, permissions: Int) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.SetPermissions.confirm(name, file.set_permissions(name, permissions))
}

/// Gives a file or folder a new path, and replaces a file that is there.
pub fn rename(from: Str, to: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(from) && failure.message.contains(to)
{
  Operation.Rename.confirm(from + " to " + to, file.move_path(from, to))
}

/// Removes a file or a link.
pub fn remove_file(name: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.Remove.confirm(name, file.remove_file(name))
}

/// Creates one folder, which must not exist.
pub fn create_dir(name: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.CreateFolder.confirm(name, file.create_folder(name, 0o777))
}

/// Creates a folder and each missing one above it.
pub fn create_dir_all(name: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.code == Operation.CreateFolder as Int + 1
{
  if path.parent(name) is Some(above) && !is_dir(above) { create_dir_all(above)?; }
  let outcome = create_dir(name);
  if is_dir(name) { Ok(()) } else { outcome }
}

/// Removes an empty folder.
pub fn remove_dir(name: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  Operation.Remove.confirm(name, file.remove_folder(name))
}

/// Removes a folder and all that is in it. Links are removed, and not followed.
pub fn remove_dir_all(name: Str) -> Result[(), IOError]
  ensures: result is Err(failure) => failure.message.contains(name)
{
  if !symlink_metadata(name)?.is_dir { return remove_file(name); }
  for child in list_dir(name)? { remove_dir_all(path.join(name, child))?; }
  remove_dir(name)
}

/// The names in a folder, sorted by their bytes.
pub fn list_dir(name: Str) -> Result[Vec[Str], IOError]
  ensures: result is Ok(names) => names.is_sorted()
{
  var names = Operation.List.explain(name, file.list_folder(name))?;
  names.sort();
  Ok(names)
}

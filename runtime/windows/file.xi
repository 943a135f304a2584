// Files and folders. A failure is a code of `runtime.os.error`.
module runtime.os.file

use runtime.files.Metadata;
use runtime.files.OpenMode;
use runtime.files.SeekFrom;
use runtime.os.clock;
use runtime.os.clock;
use runtime.os.error;
use runtime.os.terminal;
use runtime.os.wide;

/// Windows aligns such a number to four bytes.
type Halves = { low: UInt32; high: UInt32; }

/// `BY_HANDLE_FILE_INFORMATION`.
type Status = {
  attributes: Int32;
  created: Halves;
  accessed: Halves;
  modified: Halves;
  volume: UInt32;
  size_high: UInt32;
  size_low: UInt32;
  rest: [3]UInt32;
}

/// `WIN32_FIND_DATAW`.
type Listed = { before_name: [11]UInt32; name: [260]UInt16; short_name: [14]UInt16; }

extern "C" {
  fn GetStdHandle(stream: Int32) -> Int;
  fn CreateFileW(
    path: *UInt16,
    access: Int32,
    sharing: Int32,
    security: Int,
    action: Int32,
    flags: Int32,
    model: Int,
  ) -> Int;
  fn CloseHandle(handle: Int) -> Int32;
  fn ReadFile(handle: Int, bytes: *UInt8, count: Int32, done: *Int32, overlapped: Int) -> Int32;
  fn WriteFile(handle: Int, bytes: *UInt8, count: Int32, done: *Int32, overlapped: Int) -> Int32;
  fn SetFilePointerEx(handle: Int, offset: Int, position: *Int, origin: Int32) -> Int32;
  fn FlushFileBuffers(handle: Int) -> Int32;
  fn SetFileInformationByHandle(handle: Int, class: Int32, value: *Int, size: Int32) -> Int32;
  fn GetFileInformationByHandle(handle: Int, status: *Status) -> Int32;
  fn GetFileType(handle: Int) -> Int32;
  fn GetFileAttributesW(path: *UInt16) -> Int32;
  fn SetFileAttributesW(path: *UInt16, attributes: Int32) -> Int32;
  fn GetFinalPathNameByHandleW(handle: Int, units: *UInt16, room: Int32, flags: Int32) -> Int32;
  fn MoveFileExW(from: *UInt16, to: *UInt16, flags: Int32) -> Int32;
  fn DeleteFileW(path: *UInt16) -> Int32;
  fn CreateDirectoryW(path: *UInt16, security: Int) -> Int32;
  fn RemoveDirectoryW(path: *UInt16) -> Int32;
  fn FindFirstFileW(pattern: *UInt16, listed: *Listed) -> Int;
  fn FindNextFileW(search: Int, listed: *Listed) -> Int32;
  fn FindClose(search: Int) -> Int32;
}

const READ_ACCESS: Int32 = 0x12_0089;
const WRITE_ACCESS: Int32 = 0x12_0196;
/// Without the right to write elsewhere, every write goes to the end.
const APPEND_ACCESS: Int32 = WRITE_ACCESS & ~2;
/// In nanoseconds.
const FIRST_PAUSE: Int = 1_000_000;
const LAST_PAUSE: Int = 256 * FIRST_PAUSE;
const SHARE_ALL: Int32 = 7;
const CREATE_NEW: Int32 = 1;
const CREATE_ALWAYS: Int32 = 2;
const OPEN_EXISTING: Int32 = 3;
const OPEN_ALWAYS: Int32 = 4;
const OPEN_FOLDERS: Int32 = 0x0200_0000;
const OPEN_LINK_ITSELF: Int32 = 0x0020_0000;
const READ_ONLY: Int32 = 0x1;
const FOLDER: Int32 = 0x10;
const LINK: Int32 = 0x400;
const TYPE_DISK: Int32 = 1;
const END_OF_FILE_INFORMATION: Int32 = 6;
const REPLACE_EXISTING: Int32 = 1;
const NO_MORE_FILES: Int = 18;
const LARGEST_TRANSFER: Int = 1 << 30;

/// The handle of standard input (0), output (1) or error (2).
#[unsafe_direct]
pub fn standard(stream: Int) -> Int { unsafe { GetStdHandle(-10 - stream as Int32) } }

/// Of the permissions, only the owner's right to write has a meaning here.
pub fn open_file(path: Str, mode: OpenMode) -> Result[Int, Int] {
  match mode {
    OpenMode.Read => open(path, READ_ACCESS, OPEN_EXISTING, 0),
    OpenMode.Create => open(path, WRITE_ACCESS, CREATE_ALWAYS, 0),
    OpenMode.CreateNew(bits) => open(path, WRITE_ACCESS, CREATE_NEW, attributes_for(bits)),
    OpenMode.Append => open(path, APPEND_ACCESS, OPEN_ALWAYS, 0),
    OpenMode.Update => open(path, READ_ACCESS | WRITE_ACCESS, OPEN_ALWAYS, 0),
  }
}

fn attributes_for(permissions: Int) -> Int32 {
  if permissions & 0o200 == 0 { READ_ONLY } else { 0 }
}

#[unsafe_direct]
fn open(path: Str, access: Int32, action: Int32, flags: Int32) -> Result[Int, Int] {
  let name = wide.encode_path(path)?;
  unsafe {
    let outcome = error.check(CreateFileW(name.data, access, SHARE_ALL, 0, action, flags, 0));
    if outcome != Err(error.PERMISSION_DENIED) { return outcome; }
    let attributes = GetFileAttributesW(name.data);
    if attributes != -1 && attributes & FOLDER != 0 { Err(error.IS_A_FOLDER) } else { outcome }
  }
}

#[unsafe_direct]
pub fn close_file(handle: Int) -> Result[Int, Int] { unsafe { error.require(CloseHandle(handle)) } }

/// Reads at most `count` bytes, and gives 0 at the end.
#[unsafe_direct]
pub fn read_some(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  if handle == standard(0) && terminal.is_console(handle) {
    return terminal.read_typed(handle, bytes, count);
  }
  var done: Int32 = 0;
  let wanted = count.min(LARGEST_TRANSFER) as Int32;
  match unsafe { error.require(ReadFile(handle, bytes, wanted, &mut done as *Int32, 0)) } {
    Err(code) if code != error.BROKEN_PIPE => Err(code),
    _ => Ok(done as Int),
  }
}

/// Writes at most `count` bytes.
#[unsafe_direct]
pub fn write_some(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  if (handle == standard(1) || handle == standard(2)) && terminal.is_console(handle) {
    return terminal.write_text(handle, bytes, count);
  }
  var done: Int32 = 0;
  let wanted = count.min(LARGEST_TRANSFER) as Int32;
  unsafe { error.require(WriteFile(handle, bytes, wanted, &mut done as *Int32, 0))?; }
  Ok(done as Int)
}

/// Gives the new position.
#[unsafe_direct]
pub fn seek(handle: Int, target: SeekFrom) -> Result[Int, Int] {
  let (distance, origin) = match target {
    SeekFrom.Start(offset) => (offset, 0),
    SeekFrom.Current(offset) => (offset, 1),
    SeekFrom.End(offset) => (offset, 2),
  };
  var position = 0;
  unsafe {
    error.require(SetFilePointerEx(handle, distance, &mut position as *Int, origin as Int32))?;
  }
  Ok(position)
}

#[unsafe_direct]
pub fn sync(handle: Int) -> Result[Int, Int] { unsafe { error.require(FlushFileBuffers(handle)) } }

#[unsafe_direct]
pub fn set_size(handle: Int, size: Int) -> Result[Int, Int] {
  unsafe {
    error.require(SetFileInformationByHandle(handle, END_OF_FILE_INFORMATION, &size as *Int, 8))
  }
}

/// Without `follow_link`, a link is neither a file nor a folder.
pub fn metadata(path: Str, follow_link: Bool) -> Result[Metadata, Int] {
  let handle = open(
    path,
    0,
    OPEN_EXISTING,
    if follow_link { OPEN_FOLDERS } else { OPEN_FOLDERS | OPEN_LINK_ITSELF },
  )?;
  let outcome = status_of(handle, if follow_link { 0 } else { LINK });
  close_file(handle);
  outcome
}

pub fn handle_metadata(handle: Int) -> Result[Metadata, Int] { status_of(handle, 0) }

/// A pipe, a device, and whatever has the attribute `special`, is neither a file nor a folder.
#[unsafe_direct]
fn status_of(handle: Int, special: Int32) -> Result[Metadata, Int] {
  unsafe {
    var status = @zeroed(Status);
    let is_on_disk = GetFileType(handle) == TYPE_DISK;
    if is_on_disk { error.require(GetFileInformationByHandle(handle, &mut status as *Status))?; }
    let is_plain = is_on_disk && status.attributes & special == 0;
    let is_folder = status.attributes & FOLDER != 0;
    let permissions = if status.attributes & READ_ONLY != 0 { 0o444 } else { 0o666 };
    Ok(Metadata{
      size: Halves{ low: status.size_low, high: status.size_high }.whole(),
      is_file: is_plain && !is_folder,
      is_dir: is_plain && is_folder,
      modified: status.modified.seconds(),
      created: status.created.seconds(),
      permissions: if is_folder { permissions | 0o111 } else { permissions },
    })
  }
}

fn Halves.whole(&self) -> Int { (self.high as Int) << 32 | self.low as Int }

fn Halves.seconds(&self) -> Int { clock.from_file_time(self.whole()) / clock.BILLION }

#[unsafe_direct]
pub fn set_permissions(path: Str, permissions: Int) -> Result[Int, Int] {
  let name = wide.encode_path(path)?;
  unsafe {
    let others = error.check(GetFileAttributesW(name.data))? as Int32 & ~READ_ONLY;
    error.require(SetFileAttributesW(name.data, others | attributes_for(permissions)))
  }
}

/// Replaces `to`, if it exists, in one step.
#[unsafe_direct]
pub fn move_path(from: Str, to: Str) -> Result[Int, Int] {
  let old = wide.encode_path(from)?;
  let new = wide.encode_path(to)?;
  let source = old.data;
  let attributes = unsafe { GetFileAttributesW(new.data) };
  var pause = FIRST_PAUSE;
  loop {
    let outcome = even_if_read_only(new.data, attributes, |units| unsafe {
      MoveFileExW(source, units, REPLACE_EXISTING)
    });
    // A file cannot be replaced while it is open, as a scanner or another writer has it briefly.
    let is_busy = outcome is Err(error.PERMISSION_DENIED | error.IN_USE);
    if !is_busy || pause > LAST_PAUSE { return outcome; }
    clock.sleep(pause);
    pause *= 2;
  }
}

/// A link to a folder is removed as a folder is.
#[unsafe_direct]
pub fn remove_file(path: Str) -> Result[Int, Int] {
  let name = wide.encode_path(path)?;
  unsafe {
    let attributes = error.check(GetFileAttributesW(name.data))? as Int32;
    if attributes & FOLDER != 0 {
      return if attributes & LINK != 0 { remove_folder(path) } else { Err(error.IS_A_FOLDER) };
    }
    even_if_read_only(name.data, attributes, |units| unsafe { DeleteFileW(units) })
  }
}

#[unsafe_direct]
pub fn create_folder(path: Str, permissions: Int) -> Result[Int, Int] {
  let name = wide.encode_path(path)?;
  unsafe { error.require(CreateDirectoryW(name.data, 0)) }
}

#[unsafe_direct]
pub fn remove_folder(path: Str) -> Result[Int, Int] {
  let name = wide.encode_path(path)?;
  unsafe {
    let attributes = error.check(GetFileAttributesW(name.data))? as Int32;
    even_if_read_only(name.data, attributes, |units| unsafe { RemoveDirectoryW(units) })
  }
}

/// As on Linux, a file's own permissions do not keep it from being removed or replaced.
#[unsafe_direct]
fn even_if_read_only(
  name: *UInt16,
  attributes: Int32,
  remove: impl fn(*UInt16) -> Int32,
) -> Result[Int, Int] {
  let is_read_only = attributes != -1 && attributes & READ_ONLY != 0;
  unsafe {
    if is_read_only { SetFileAttributesW(name, attributes & ~READ_ONLY); }
    let outcome = error.require(remove(name));
    if is_read_only && outcome.is_err() { SetFileAttributesW(name, attributes); }
    outcome
  }
}

/// The absolute path, with every link followed.
#[unsafe_direct]
pub fn real_path(path: Str) -> Result[Str, Int] {
  let handle = open(path, 0, OPEN_EXISTING, OPEN_FOLDERS)?;
  let outcome =
    wide.fetch(|units, room| unsafe { GetFinalPathNameByHandleW(handle, units, room, 0) });
  close_file(handle);
  // Some RAM disks cannot answer, and nor can Wine for a long path.
  let exact = match outcome {
    Ok(resolved) => resolved,
    Err(_) => wide.full_path(path)?,
  };
  if let Some(shared) = exact.strip_prefix("\\\\?\\UNC\\") { return Ok("\\\\" + shared); }
  Ok(exact.strip_prefix("\\\\?\\").unwrap_or(exact))
}

/// The names in a folder, in no order, without `.` and `..`.
#[unsafe_direct]
pub fn list_folder(path: Str) -> Result[Vec[Str], Int] {
  if !metadata(path, true)?.is_dir { return Err(error.NOT_A_FOLDER); }
  let pattern = wide.encode_path(if path.ends_with(":") || path.ends_with("\\") {
    path + "*"
  } else {
    path + "\\*"
  })?;
  var names = Vec[Str].new();
  unsafe {
    var listed = @zeroed(Listed);
    let search = match error.check(FindFirstFileW(pattern.data, &mut listed as *Listed)) {
      // A drive's root has no `.`, and so may have nothing.
      Err(code) if code == error.NOT_FOUND => return Ok(names),
      outcome => outcome?,
    };
    loop {
      let child = wide.decode(&listed.name[0] as *UInt16);
      if child != "." && child != ".." { names.push(child); }
      if FindNextFileW(search, &mut listed as *Listed) == 0 { break; }
    }
    let failure = error.last();
    FindClose(search);
    if failure == error.from_windows(NO_MORE_FILES) { Ok(names) } else { Err(failure) }
  }
}

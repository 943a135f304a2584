// Files and folders. A failure is a code of `runtime.os.error`.
module runtime.os.file

use runtime.files.Metadata;
use runtime.files.OpenMode;
use runtime.files.SeekFrom;
use runtime.libc;
use runtime.os.error;

type Timestamp = { seconds: Int; nanoseconds: Int; }

/// The kernel's `struct statx`.
type Status = {
  mask: UInt32;
  before_mode: [6]UInt32;
  mode: UInt16;
  inode: Int;
  size: Int;
  blocks: Int;
  attributes: Int;
  accessed: Timestamp;
  born: Timestamp;
  changed: Timestamp;
  modified: Timestamp;
  rest: [16]Int;
}

extern "C" {
  fn open(path: *UInt8, flags: Int32, permissions: Int32) -> Int32;
  fn close(file: Int32) -> Int32;
  fn read(file: Int32, bytes: *UInt8, count: Int) -> Int;
  fn write(file: Int32, bytes: *UInt8, count: Int) -> Int;
  fn lseek(file: Int32, offset: Int, origin: Int32) -> Int;
  fn fsync(file: Int32) -> Int32;
  fn ftruncate(file: Int32, size: Int) -> Int32;
  fn statx(folder: Int32, path: *UInt8, flags: Int32, mask: Int32, status: *Status) -> Int32;
  fn chmod(path: *UInt8, permissions: Int32) -> Int32;
  fn rename(from: *UInt8, to: *UInt8) -> Int32;
  fn unlink(path: *UInt8) -> Int32;
  fn mkdir(path: *UInt8, permissions: Int32) -> Int32;
  fn rmdir(path: *UInt8) -> Int32;
  fn realpath(path: *UInt8, buffer: *UInt8) -> *UInt8;
  fn opendir(path: *UInt8) -> *UInt8;
  fn readdir(folder: *UInt8) -> *UInt8;
  fn closedir(folder: *UInt8) -> Int32;
}

const O_WRONLY: Int32 = 1;
const O_RDWR: Int32 = 2;
const O_CREAT: Int32 = 0o100;
const O_EXCL: Int32 = 0o200;
const O_TRUNC: Int32 = 0o1000;
const O_APPEND: Int32 = 0o2000;
const O_CLOEXEC: Int32 = 0o2000000;
const AT_FDCWD: Int32 = -100;
const AT_SYMLINK_NOFOLLOW: Int32 = 0x100;
const AT_EMPTY_PATH: Int32 = 0x1000;
const STATX_ALL: Int32 = 0xfff;
const STATX_BTIME: UInt32 = 0x800;
const S_IFMT: Int = 0o170000;
const S_IFREG: Int = 0o100000;
const S_IFDIR: Int = 0o040000;
/// Where `d_name` is in a `struct dirent`.
const NAME_OFFSET: Int = 19;

/// The handle of standard input (0), output (1) or error (2).
pub fn standard(stream: Int) -> Int { stream }

#[unsafe_direct]
pub fn open_file(path: Str, mode: OpenMode) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  let flags = match mode {
    OpenMode.Read => 0 as Int32,
    OpenMode.Create => O_WRONLY | O_CREAT | O_TRUNC,
    OpenMode.CreateNew(_) => O_WRONLY | O_CREAT | O_EXCL,
    OpenMode.Append => O_WRONLY | O_CREAT | O_APPEND,
    OpenMode.Update => O_RDWR | O_CREAT,
  };
  let permissions = if mode is OpenMode.CreateNew(bits) { bits } else { 0o666 };
  unsafe { error.check(open(name.bytes, flags | O_CLOEXEC, permissions as Int32)) }
}

#[unsafe_direct]
pub fn close_file(handle: Int) -> Result[Int, Int] {
  unsafe { error.check(close(handle as Int32)) }
}

/// Reads at most `count` bytes, and gives 0 at the end.
#[unsafe_direct]
pub fn read_some(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  loop {
    let outcome = unsafe { error.check(read(handle as Int32, bytes, count)) };
    if !error.is_interruption(outcome) { return outcome; }
  }
}

/// Writes at most `count` bytes.
#[unsafe_direct]
pub fn write_some(handle: Int, bytes: *UInt8, count: Int) -> Result[Int, Int] {
  loop {
    let outcome = unsafe { error.check(write(handle as Int32, bytes, count)) };
    if !error.is_interruption(outcome) { return outcome; }
  }
}

/// Gives the new position.
#[unsafe_direct]
pub fn seek(handle: Int, target: SeekFrom) -> Result[Int, Int] {
  unsafe {
    error.check(match target {
      SeekFrom.Start(offset) => lseek(handle as Int32, offset, 0),
      SeekFrom.Current(offset) => lseek(handle as Int32, offset, 1),
      SeekFrom.End(offset) => lseek(handle as Int32, offset, 2),
    })
  }
}

#[unsafe_direct]
pub fn sync(handle: Int) -> Result[Int, Int] { unsafe { error.check(fsync(handle as Int32)) } }

#[unsafe_direct]
pub fn set_size(handle: Int, size: Int) -> Result[Int, Int] {
  unsafe { error.check(ftruncate(handle as Int32, size)) }
}

/// Without `follow_link`, a link is neither a file nor a folder.
pub fn metadata(path: Str, follow_link: Bool) -> Result[Metadata, Int] {
  status_of(AT_FDCWD, error.c_text(path)?, if follow_link { 0 } else { AT_SYMLINK_NOFOLLOW })
}

pub fn handle_metadata(handle: Int) -> Result[Metadata, Int] {
  status_of(handle as Int32, "", AT_EMPTY_PATH)
}

#[unsafe_direct]
fn status_of(folder: Int32, name: Str, flags: Int32) -> Result[Metadata, Int] {
  unsafe {
    var status = @zeroed(Status);
    error.check(statx(folder, name.bytes, flags, STATX_ALL, &mut status as *Status))?;
    let mode = status.mode as Int;
    Ok(Metadata{
      size: status.size,
      is_file: mode & S_IFMT == S_IFREG,
      is_dir: mode & S_IFMT == S_IFDIR,
      modified: status.modified.seconds,
      created: if status.mask & STATX_BTIME != 0 {
        status.born.seconds
      } else {
        status.changed.seconds
      },
      permissions: mode & ~S_IFMT,
    })
  }
}

#[unsafe_direct]
pub fn set_permissions(path: Str, permissions: Int) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  unsafe { error.check(chmod(name.bytes, permissions as Int32)) }
}

/// Replaces `to`, if it exists, in one step.
#[unsafe_direct]
pub fn move_path(from: Str, to: Str) -> Result[Int, Int] {
  let old = error.c_text(from)?;
  let new = error.c_text(to)?;
  unsafe { error.check(rename(old.bytes, new.bytes)) }
}

#[unsafe_direct]
pub fn remove_file(path: Str) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  unsafe { error.check(unlink(name.bytes)) }
}

#[unsafe_direct]
pub fn create_folder(path: Str, permissions: Int) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  unsafe { error.check(mkdir(name.bytes, permissions as Int32)) }
}

#[unsafe_direct]
pub fn remove_folder(path: Str) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  unsafe { error.check(rmdir(name.bytes)) }
}

/// The absolute path, with every link followed.
#[unsafe_direct]
pub fn real_path(path: Str) -> Result[Str, Int] {
  let name = error.c_text(path)?;
  unsafe { adopt_text(realpath(name.bytes, null)) }
}

/// Copies and frees a string from `malloc`, or reports why it is null.
#[unsafe_direct]
pub fn adopt_text(bytes: *UInt8) -> Result[Str, Int] {
  if bytes == null { return Err(error.last()); }
  unsafe {
    let text = Str.from_cstring(bytes);
    libc.free(bytes);
    Ok(text)
  }
}

/// The names in a folder, in no order, without `.` and `..`.
#[unsafe_direct]
pub fn list_folder(path: Str) -> Result[Vec[Str], Int] {
  let name = error.c_text(path)?;
  var names = Vec[Str].new();
  unsafe {
    let folder = opendir(name.bytes);
    if folder == null { return Err(error.last()); }
    loop {
      error.reset();
      let entry = readdir(folder);
      if entry == null { break; }
      let child = Str.from_cstring(entry + NAME_OFFSET);
      if child != "." && child != ".." { names.push(child); }
    }
    let failure = error.last();
    closedir(folder);
    if failure == 0 { Ok(names) } else { Err(failure) }
  }
}

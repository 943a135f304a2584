// The computer and its operating system.
module xiom.os

use runtime.os.error;
use runtime.os.machine;
use xiom.env;
use xiom.io.fs;
use xiom.io.fs.Metadata;
use xiom.path;

pub use xiom.env.home_dir;
pub use xiom.env.remove_var as env_unset;
pub use xiom.env.set_current_dir;
pub use xiom.env.set_var as env_set;
pub use xiom.env.temp_dir;
pub use xiom.older.env.current_dir_str as current_dir;
pub use xiom.process.Child as ChildProcess;
pub use xiom.process.id as process_id;
pub use xiom.thread.available_parallelism as cpu_count;
pub use xiom.time.sleep_ms as sleep_millis;

pub use xiom.os.pipe.*;
pub use xiom.os.signals.*;
pub use xiom.os.watch.*;

/// `linux` or `windows`.
pub fn platform() -> Str
  ensures: result is "linux" | "windows"
{
  env.OS
}

/// Whether the system is of the Unix family.
pub fn is_unix() -> Bool
  ensures: result != (platform() == "windows")
{
  env.FAMILY == "unix"
}

/// The system's name and version.
pub fn os_version_str() -> Str
  ensures: !result.is_empty()
{
  machine.identity().1
}

/// The computer's name.
pub fn hostname() -> Result[Str, Str]
  ensures: result is Ok(name) => !name.is_empty()
{
  Some(machine.identity().0).filter(|name| !name.is_empty()).ok_or("the computer has no name")
}

/// The user's name, as the environment gives it.
pub fn user_name() -> Option[Str]
  ensures: result is Some(name) => !name.contains("\0")
{
  env.var_opt("USER").or_else(|| env.var_opt("USERNAME"))
}

/// The real path of the running program.
pub fn current_exe_path() -> Option[Str]
  ensures: result is Some(path) => !path.is_empty()
{
  env.current_exe().ok()
}

/// The bytes of memory.
pub fn total_memory() -> Int
  ensures: result > 0
{
  machine.memory_sizes().0
}

/// The bytes of memory that are not in use.
pub fn free_memory() -> Int
  ensures: result >= 0
{
  machine.memory_sizes().1
}

/// `total_memory` in MiB.
pub fn total_memory_mb() -> Int
  ensures: result >= 0
{
  total_memory() >> 20
}

/// `free_memory` in MiB.
pub fn free_memory_mb() -> Int
  ensures: result >= 0
{
  free_memory() >> 20
}

/// The bytes in a page of memory.
pub fn page_size() -> Int
  ensures: result.is_power_of_two()
{
  machine.page_size()
}

/// The columns of the terminal that standard output goes to.
pub fn terminal_width() -> Option[Int]
  ensures: result is Some(columns) => columns > 0
{
  machine.terminal_width()
}

/// The bytes of the disk that holds `name`.
pub fn disk_total(name: Str) -> Result[Int, Str]
  ensures: result is Ok(bytes) => bytes >= 0
{
  Ok(disk_sizes(name)?.0)
}

/// The bytes that this user may still write to the disk that holds `name`.
pub fn disk_free(name: Str) -> Result[Int, Str]
  ensures: result is Ok(bytes) => bytes >= 0
{
  Ok(disk_sizes(name)?.1)
}

fn disk_sizes(name: Str) -> Result[(Int, Int), Str] {
  machine.disk_sizes(name)
    .map_err(|code| "failed to inspect: " + name + ": " + error.describe(code))
}

/// A file's size.
pub fn file_size_bytes(name: Str) -> Result[Int, Str]
  ensures: result is Ok(bytes) => bytes >= 0
{
  Ok(fs.metadata(name)?.size)
}

/// Gives `visit` the path of everything below a folder, parents first. Links are not followed.
pub fn walk_dir(folder: Str, visit: impl fn(Str, Metadata)) -> Result[(), Str]
  ensures: result.is_ok() => !folder.is_empty()
{
  walk_dir_filtered(folder, "", visit)
}

/// Like `walk_dir`, but visits and enters only the paths that contain `part`.
pub fn walk_dir_filtered(folder: Str, part: Str, visit: impl fn(Str, Metadata)) -> Result[(), Str]
  ensures: result.is_ok() => !folder.is_empty()
{
  var pending = children(folder)?;
  while let Some(child) = pending.pop() {
    if !child.contains(part) { continue; }
    let found = fs.symlink_metadata(child)?;
    visit(child, found);
    if found.is_dir { pending.extend(&children(child)?); }
  }
  Ok(())
}

/// Last first.
fn children(folder: Str) -> Result[Vec[Str], Str] {
  var paths = Vec[Str].new();
  for name in fs.list_dir(folder)? { paths.push(path.join(folder, name)); }
  paths.reverse();
  Ok(paths)
}

// The process's arguments, variables and folders.
module runtime.os.environment

use runtime.os.error;
use runtime.os.file;
use runtime.start;

extern "C" {
  var environ: **UInt8;
  fn getenv(name: *UInt8) -> *UInt8;
  fn setenv(name: *UInt8, value: *UInt8, overwrite: Int32) -> Int32;
  fn unsetenv(name: *UInt8) -> Int32;
  fn getcwd(buffer: *UInt8, size: Int) -> *UInt8;
  fn chdir(path: *UInt8) -> Int32;
  fn getpid() -> Int32;
}

pub const OS: Str = "linux";
pub const FAMILY: Str = "unix";
/// Where temporary files go when no variable says.
pub const TEMPORARY_FOLDER: Str = "/tmp";

#[unsafe_direct]
pub fn arguments() -> Vec[Str] {
  var all = Vec[Str].new();
  for index in 0..start.ARGUMENT_COUNT {
    all.push(unsafe { Str.from_cstring(start.ARGUMENTS[index]) });
  }
  all
}

#[unsafe_direct]
pub fn variable(name: Str) -> Option[Str] {
  let c_name = error.c_text(name).ok()?;
  unsafe {
    let value = getenv(c_name.bytes);
    if value == null { None } else { Some(Str.from_cstring(value)) }
  }
}

/// Each is `NAME=VALUE`.
#[unsafe_direct]
pub fn variables() -> Vec[Str] {
  var all = Vec[Str].new();
  unsafe {
    while environ != null && environ[all.len()] != null {
      all.push(Str.from_cstring(environ[all.len()]));
    }
  }
  all
}

/// The same for all the names of one variable, which has only one here.
pub fn fold_name(name: Str) -> Str { name }

/// `None` removes the variable.
#[unsafe_direct]
pub fn set_variable(name: Str, value: Option[Str]) -> Result[Int, Int] {
  let c_name = error.c_text(name)?;
  match value {
    Some(text) => {
      let c_value = error.c_text(text)?;
      unsafe { error.check(setenv(c_name.bytes, c_value.bytes, 1)) }
    }
    None => unsafe { error.check(unsetenv(c_name.bytes)) },
  }
}

#[unsafe_direct]
pub fn current_folder() -> Result[Str, Int] { unsafe { file.adopt_text(getcwd(null, 0)) } }

#[unsafe_direct]
pub fn set_current_folder(path: Str) -> Result[Int, Int] {
  let name = error.c_text(path)?;
  unsafe { error.check(chdir(name.bytes)) }
}

/// The real path of the running program.
pub fn executable() -> Result[Str, Int] { file.real_path("/proc/self/exe") }

#[unsafe_direct]
pub fn process_id() -> Int { unsafe { getpid() as Int } }

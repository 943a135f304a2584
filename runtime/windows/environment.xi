// The process's arguments, variables and folders.
module runtime.os.environment

use runtime.os.error;
use runtime.os.file;
use runtime.os.wide;

extern "C" {
  fn _configure_wide_argv(mode: Int32) -> Int32;
  fn __p___argc() -> *Int32;
  fn __p___wargv() -> ***UInt16;
  fn GetEnvironmentVariableW(name: *UInt16, units: *UInt16, room: Int32) -> Int32;
  fn SetEnvironmentVariableW(name: *UInt16, value: *UInt16) -> Int32;
  fn GetEnvironmentStringsW() -> *UInt16;
  fn FreeEnvironmentStringsW(block: *UInt16) -> Int32;
  fn GetCurrentDirectoryW(room: Int32, units: *UInt16) -> Int32;
  fn SetCurrentDirectoryW(path: *UInt16) -> Int32;
  fn GetModuleFileNameW(library: Int, units: *UInt16, room: Int32) -> Int32;
  fn GetCurrentProcessId() -> UInt32;
}

pub const OS: Str = "windows";
pub const FAMILY: Str = "windows";
/// Where temporary files go when no variable says.
pub const TEMPORARY_FOLDER: Str = "C:\\Windows\\Temp";

const NO_WILDCARDS: Int32 = 1;

#[unsafe_direct]
pub fn arguments() -> Vec[Str] {
  var all = Vec[Str].new();
  unsafe {
    if *__p___wargv() == null { _configure_wide_argv(NO_WILDCARDS); }
    for index in 0..*__p___argc() as Int { all.push(wide.decode((*__p___wargv())[index])); }
  }
  all
}

#[unsafe_direct]
pub fn variable(name: Str) -> Option[Str] {
  let units = wide.encode(name).ok()?;
  let wide_name = units.data;
  wide.fetch(|value, room| unsafe { GetEnvironmentVariableW(wide_name, value, room) }).ok()
}

/// Each is `NAME=VALUE`. Those that start with `=` are the system's notes, and are left out.
#[unsafe_direct]
pub fn variables() -> Vec[Str] {
  var all = Vec[Str].new();
  unsafe {
    let block = GetEnvironmentStringsW();
    var entry = block;
    while *entry != 0 {
      if *entry != '=' as UInt16 { all.push(wide.decode(entry)); }
      entry = entry + wide.length_of(entry) + 1;
    }
    FreeEnvironmentStringsW(block);
  }
  all
}

/// The same for all the names of one variable, which may be in any case.
pub fn fold_name(name: Str) -> Str { name.to_uppercase() }

/// `None` removes the variable.
#[unsafe_direct]
pub fn set_variable(name: Str, value: Option[Str]) -> Result[Int, Int] {
  if name.is_empty() || name.contains("=") { return Err(error.INVALID_ARGUMENT); }
  if value.is_none() && variable(name).is_none() { return Ok(0); }
  let wide_name = wide.encode(name)?;
  let wide_value = wide.encode(value.unwrap_or(""))?;
  unsafe {
    let units = if value.is_some() { wide_value.data } else { 0 as *UInt16 };
    error.require(SetEnvironmentVariableW(wide_name.data, units))
  }
}

#[unsafe_direct]
pub fn current_folder() -> Result[Str, Int] {
  wide.fetch(|units, room| unsafe { GetCurrentDirectoryW(room, units) })
}

#[unsafe_direct]
pub fn set_current_folder(path: Str) -> Result[Int, Int] {
  let name = wide.encode(path)?;
  unsafe { error.require(SetCurrentDirectoryW(name.data)) }
}

/// The real path of the running program.
#[unsafe_direct]
pub fn executable() -> Result[Str, Int] {
  file.real_path(wide.fetch(|units, room| unsafe { GetModuleFileNameW(0, units, room) })?)
}

#[unsafe_direct]
pub fn process_id() -> Int { unsafe { GetCurrentProcessId() as Int } }

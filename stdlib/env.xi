// The process's arguments, environment variables and folders.
module xiom.env

use runtime.lock;
use runtime.os.environment;
use runtime.os.error;
use xiom.path;

pub use xiom.path.path_separator;

/// `linux` or `windows`.
pub const OS: Str = environment.OS;
/// `unix` or `windows`.
pub const FAMILY: Str = environment.FAMILY;
/// The processor's family.
pub const ARCH: Str = "x86_64";

/// C's table of variables may move when one is set.
var VARIABLES_LOCK: Int32;

/// The program's path, and then its arguments.
pub fn args() -> Vec[Str]
  ensures: result.none(|argument| argument.contains("\0"))
{
  environment.arguments()
}

/// The value of a variable.
pub fn var_opt(name: Str) -> Option[Str]
  ensures: result is Some(value) => !value.contains("\0")
{
  locked(fn() -> Option[Str] { environment.variable(name) })
}

/// The value of a variable, or an error if it is not set.
pub fn get_var(name: Str) -> Result[Str, Str]
  ensures: result is Ok(value) => !value.contains("\0")
{
  var_opt(name).ok_or("environment variable not found")
}

/// The value of a variable, or else `fallback`.
pub fn var_or(name: Str, fallback: Str) -> Str
  ensures: result == fallback || !result.contains("\0")
{
  var_opt(name).unwrap_or(fallback)
}

/// Whether a variable is set.
pub fn has_var(name: Str) -> Bool
  ensures: result => !name.is_empty()
{
  var_opt(name).is_some()
}

/// Every variable's name and value.
pub fn vars() -> Vec[(Str, Str)]
  ensures: result.none(|pair| pair.0.is_empty())
{
  var pairs = Vec[(Str, Str)].new();
  for entry in locked(fn() -> Vec[Str] { environment.variables() }) {
    if entry.find_from("=", 1) is Some(sign) {
      pairs.push((entry.slice(0, sign), entry.slice(sign + 1, entry.len())));
    }
  }
  pairs
}

/// Sets a variable, for this process and those that it starts.
pub fn set_var(name: Str, value: Str)
  requires: is_variable_name(name), !value.contains("\0")
{
  change(name, Some(value));
}

/// Removes a variable.
pub fn remove_var(name: Str)
  requires: is_variable_name(name)
{
  change(name, None);
}

/// Whether a variable may have this name.
pub fn is_variable_name(name: Str) -> Bool
  ensures: result => (name + "=").find("=") == Some(name.len())
{
  !name.is_empty() && !name.contains("=") && !name.contains("\0")
}

fn change(name: Str, value: Option[Str]) {
  let outcome = locked(fn() -> Result[Int, Int] { environment.set_variable(name, value) });
  outcome.map_err(error.describe).expect("cannot change the environment");
}

#[unsafe_direct]
fn locked[T](work: impl fn() -> T) -> T {
  let word = unsafe { &mut VARIABLES_LOCK as *Int32 };
  lock.acquire(word);
  let value = work();
  lock.release(word);
  value
}

/// The real path of the running program.
pub fn current_exe() -> Result[Str, Str]
  ensures: result is Ok(path) => !path.is_empty()
{
  environment.executable().map_err(error.describe)
}

/// The folder that relative paths start from.
pub fn current_dir() -> Result[Str, Str]
  ensures: result is Ok(path) => !path.is_empty()
{
  environment.current_folder().map_err(error.describe)
}

/// Changes the folder that relative paths start from.
pub fn set_current_dir(folder: Str) -> Result[(), Str]
  ensures: result is Err(reason) => reason.contains(folder)
{
  match environment.set_current_folder(folder) {
    Ok(_) => Ok(()),
    Err(code) => Err("failed to enter directory: " + folder + ": " + error.describe(code)),
  }
}

/// The folder for temporary files.
pub fn temp_dir() -> Str
  ensures: !result.is_empty()
{
  first_set(["TMP", "TEMP", "TMPDIR"]).unwrap_or(environment.TEMPORARY_FOLDER)
}

/// The user's own folder.
pub fn home_dir() -> Option[Str]
  ensures: result is Some(folder) => !folder.is_empty()
{
  first_set(["USERPROFILE", "HOME"])
}

/// The folder for the user's data.
pub fn data_dir() -> Option[Str]
  ensures: result is Some(folder) => !folder.is_empty()
{
  user_folder(["XDG_DATA_HOME", "APPDATA"], ".local/share")
}

/// The folder for what the user's programs can make again.
pub fn cache_dir() -> Option[Str]
  ensures: result is Some(folder) => !folder.is_empty()
{
  user_folder(["XDG_CACHE_HOME", "LOCALAPPDATA"], ".cache")
}

/// The folder for the user's settings.
pub fn config_dir() -> Option[Str]
  ensures: result is Some(folder) => !folder.is_empty()
{
  user_folder(["XDG_CONFIG_HOME", "APPDATA"], ".config")
}

/// The folder for the user's own programs.
pub fn executable_dir() -> Option[Str]
  ensures: result is Some(folder) => !folder.is_empty()
{
  user_folder(["XDG_BIN_HOME"], ".local/bin")
}

fn user_folder(names: Slice[Str], below_home: Str) -> Option[Str] {
  if first_set(names) is Some(folder) { return Some(folder); }
  Some(path.join(home_dir()?, below_home))
}

fn first_set(names: Slice[Str]) -> Option[Str] {
  for name in names {
    if var_opt(name) is Some(value) && !value.is_empty() { return Some(value); }
  }
  None
}

#[cfg(not(stage0))]
pub use xiom.older.env.*;

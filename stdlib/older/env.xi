// Older spellings in `xiom.env`.
module xiom.older.env

use xiom.env;
use xiom.iter;

pub use xiom.env.args as args_os;
pub use xiom.env.remove_var as clear_var;

/// The two with this system's separator between them.
pub fn join_paths(base: Str, child: Str) -> Str
  ensures: result.starts_with(base) && result.ends_with(child)
{
  let separator = env.path_separator();
  if base.is_empty() || base.ends_with(separator) { base + child } else { base + separator + child }
}

/// Sets a variable, unless it is set.
pub fn set_var_if_absent(name: Str, value: Str)
  requires: env.is_variable_name(name)
  requires: env.has_var(name) || !value.contains("\0")
{
  if !env.has_var(name) { env.set_var(name, value); }
}

/// Whether some argument is exactly `text`.
pub fn arg_contains(text: Str) -> Bool
  ensures: result => args_len() > 0
{
  env.args().contains(&text)
}

/// The number of arguments, with the program's path.
pub fn args_len() -> Int
  ensures: result >= 0
{
  env.args().len()
}

/// One argument. The first is the program's path.
pub fn arg_at(index: Int) -> Option[Str]
  ensures: result.is_some() == (index >= 0 && index < args_len())
{
  env.args().get(index)
}

/// The current folder, or `.` if the system cannot name it.
pub fn current_dir_str() -> Str
  ensures: !result.is_empty()
{
  env.current_dir().unwrap_or(".")
}

/// Whether the program was built for Windows.
pub fn host_is_windows() -> Bool
  ensures: result != (env.FAMILY == "unix")
{
  env.OS == "windows"
}

/// Every variable's name.
pub fn all_var_names() -> Vec[Str]
  ensures: result.none(|text| text.contains("\0"))
{
  env.vars().iter().map(|pair| pair.0).collect()
}

/// Every variable's value.
pub fn all_var_values() -> Vec[Str]
  ensures: result.none(|text| text.contains("\0"))
{
  env.vars().iter().map(|pair| pair.1).collect()
}

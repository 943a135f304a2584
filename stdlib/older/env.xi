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
pub fn set_var_if_absent(name: Str, value: Str) {
  if !env.has_var(name) { env.set_var(name, value); }
}

/// Whether some argument is exactly `text`.
pub fn arg_contains(text: Str) -> Bool { env.args().contains(&text) }

/// The number of arguments, with the program's path.
pub fn args_len() -> Int { env.args().len() }

/// One argument. The first is the program's path.
pub fn arg_at(index: Int) -> Option[Str] { env.args().get(index) }

/// The current folder, or `.` if the system cannot name it.
pub fn current_dir_str() -> Str { env.current_dir().unwrap_or(".") }

/// Whether the program was built for Windows.
pub fn host_is_windows() -> Bool { env.OS == "windows" }

/// Every variable's name.
pub fn all_var_names() -> Vec[Str] { env.vars().iter().map(|pair| pair.0).collect() }

/// Every variable's value.
pub fn all_var_values() -> Vec[Str] { env.vars().iter().map(|pair| pair.1).collect() }

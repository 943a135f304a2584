// What existing programs call in `xiom.env`, with the types that they expect.
use xiom.env;

fn has_os() { let _: Str = env.OS; }
fn has_arch() { let _: Str = env.ARCH; }
fn has_family() { let _: Str = env.FAMILY; }
fn has_get_var(a: Str) { let _: Result[Str, Str] = env.get_var(a); }
fn has_var_opt(a: Str) { let _: Option[Str] = env.var_opt(a); }
fn has_set_var(a: Str, b: Str) { env.set_var(a, b); }
fn has_remove_var(a: Str) { env.remove_var(a); }
fn has_vars() { let _: Vec[(Str, Str)] = env.vars(); }
fn has_args() { let _: Vec[Str] = env.args(); }
fn has_args_os() { let _: Vec[Str] = env.args_os(); }
fn has_current_exe() { let _: Result[Str, Str] = env.current_exe(); }
fn has_current_dir() { let _: Result[Str, Str] = env.current_dir(); }
fn has_set_current_dir(a: Str) { let _: Result[Unit, Str] = env.set_current_dir(a); }
fn has_temp_dir() { let _: Str = env.temp_dir(); }
fn has_home_dir() { let _: Option[Str] = env.home_dir(); }
fn has_data_dir() { let _: Option[Str] = env.data_dir(); }
fn has_cache_dir() { let _: Option[Str] = env.cache_dir(); }
fn has_config_dir() { let _: Option[Str] = env.config_dir(); }
fn has_executable_dir() { let _: Option[Str] = env.executable_dir(); }
fn has_join_paths(a: Str, b: Str) { let _: Str = env.join_paths(a, b); }
fn has_path_separator() { let _: Str = env.path_separator(); }
fn has_var_or(a: Str, b: Str) { let _: Str = env.var_or(a, b); }
fn has_has_var(a: Str) { let _: Bool = env.has_var(a); }
fn has_arg_contains(a: Str) { let _: Bool = env.arg_contains(a); }
fn has_set_var_if_absent(a: Str, b: Str) { env.set_var_if_absent(a, b); }
fn has_clear_var(a: Str) { env.clear_var(a); }
fn has_args_len() { let _: Int = env.args_len(); }
fn has_arg_at(a: Int) { let _: Option[Str] = env.arg_at(a); }
fn has_current_dir_str() { let _: Str = env.current_dir_str(); }
fn has_host_is_windows() { let _: Bool = env.host_is_windows(); }
fn has_all_var_names() { let _: Vec[Str] = env.all_var_names(); }
fn has_all_var_values() { let _: Vec[Str] = env.all_var_values(); }

// What existing programs call in `xiom.os`, with the types that they expect.
use xiom.os;
use xiom.io;
use xiom.os.SIGINT as os_SIGINT;
use xiom.os.SIGKILL as os_SIGKILL;
use xiom.os.SIGUSR1 as os_SIGUSR1;
use xiom.os.SIGUSR2 as os_SIGUSR2;
use xiom.os.SIGTERM as os_SIGTERM;

fn has_platform() { let _: Str = os.platform(); }
fn has_cpu_count() { let _: Int = os.cpu_count(); }
fn has_total_memory() { let _: Int = os.total_memory(); }
fn has_free_memory() { let _: Int = os.free_memory(); }
fn has_env_set(a: Str, b: Str) { os.env_set(a, b); }
fn has_env_unset(a: Str) { os.env_unset(a); }
fn has_current_dir() { let _: Str = os.current_dir(); }
fn has_temp_dir() { let _: Str = os.temp_dir(); }
fn has_home_dir() { let _: Option[Str] = os.home_dir(); }
fn has_set_current_dir(a: Str) { let _: Result[Unit, Str] = os.set_current_dir(a); }
fn has_disk_free(a: Str) { let _: Result[Int, Str] = os.disk_free(a); }
fn has_disk_total(a: Str) { let _: Result[Int, Str] = os.disk_total(a); }
fn has_file_size_bytes(a: Str) { let _: Result[Int, Str] = os.file_size_bytes(a); }
fn has_walk_dir(a: Str, b: fn(Str, Metadata) -> Unit) { let _: Result[Unit, Str] = os.walk_dir(a, b); }
fn has_walk_dir_filtered(a: Str, b: Str, c: fn(Str, Metadata) -> Unit) { let _: Result[Unit, Str] = os.walk_dir_filtered(a, b, c); }
fn has_file_watcher_path_field(a: FileWatcher) { let _: Str = a.path; }
fn has_file_watcher_recursive_field(a: FileWatcher) { let _: Bool = a.recursive; }
fn has_watch_file(a: Str) { let _: Result[FileWatcher, Str] = os.watch_file(a); }
fn has_watch_dir(a: Str, b: Bool) { let _: Result[FileWatcher, Str] = os.watch_dir(a, b); }
fn has_child_process_id(a: ChildProcess) { let _: Int = a.id(); }
fn has_on_signal(a: Int, b: fn(Int) -> Unit) { os.on_signal(a, b); }
fn has_raise_signal(a: Int) { os.raise_signal(a); }
fn has_pipe_read_fd_field(a: Pipe) { let _: Int = a.read_fd; }
fn has_pipe_write_fd_field(a: Pipe) { let _: Int = a.write_fd; }
fn has_create_pipe() { let _: Result[Pipe, Str] = os.create_pipe(); }
fn has_pipe_read(a: Pipe, b: &mut Vec[UInt8]) { let _: Result[Int, Str] = a.read(b); }
fn has_pipe_write(a: Pipe, b: &Vec[UInt8]) { let _: Result[Int, Str] = a.write(b); }
fn has_pipe_close_read(a: Pipe) { a.close_read(); }
fn has_pipe_close_write(a: Pipe) { a.close_write(); }
fn has_hostname() { let _: Result[Str, Str] = os.hostname(); }
fn has_os_version_str() { let _: Str = os.os_version_str(); }
fn has_user_name() { let _: Option[Str] = os.user_name(); }
fn has_current_exe_path() { let _: Option[Str] = os.current_exe_path(); }
fn has_is_unix() { let _: Bool = os.is_unix(); }
fn has_total_memory_mb() { let _: Int = os.total_memory_mb(); }
fn has_free_memory_mb() { let _: Int = os.free_memory_mb(); }
fn has_page_size() { let _: Int = os.page_size(); }
fn has_process_id() { let _: Int = os.process_id(); }
fn has_terminal_width() { let _: Option[Int] = os.terminal_width(); }
fn has_sleep_millis(a: Int) { os.sleep_millis(a); }
fn has_file_watcher_poll(a: FileWatcher) { let _: Result[Vec[FileEvent], Str] = a.poll(); }
fn has_file_watcher_close(a: FileWatcher) { a.close(); }
fn has_child_process_wait(a: ChildProcess) { let _: Int = a.wait().unwrap(); }
fn has_child_process_kill(a: ChildProcess) { a.kill().unwrap(); }
fn has_signals() { let _: [5]Int = [os.SIGINT, os.SIGKILL, os.SIGUSR1, os.SIGUSR2, os.SIGTERM]; }

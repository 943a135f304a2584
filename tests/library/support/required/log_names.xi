// What existing programs call in `xiom.log`, with the types that they expect.
use xiom.log;
use xiom.time;

fn has_log_entry_level_field(a: LogEntry) { let _: LogLevel = a.level; }
fn has_log_entry_message_field(a: LogEntry) { let _: Str = a.message; }
fn has_log_entry_file_field(a: LogEntry) { let _: Str = a.file; }
fn has_log_entry_line_field(a: LogEntry) { let _: Int = a.line; }
fn has_log_entry_timestamp_field(a: LogEntry) { let _: Int = a.timestamp; }
fn has_log_entry_data_field(a: LogEntry) { let _: Map[Str, Str] = a.data; }
fn has_trace(a: Str) { log.trace(a); }
fn has_debug(a: Str) { log.debug(a); }
fn has_info(a: Str) { log.info(a); }
fn has_warn(a: Str) { log.warn(a); }
fn has_error(a: Str) { log.error(a); }
fn has_fatal(a: Str) { log.fatal(a); }
fn has_trace_with(a: Str, b: Map[Str, Str]) { log.trace_with(a, b); }
fn has_debug_with(a: Str, b: Map[Str, Str]) { log.debug_with(a, b); }
fn has_info_with(a: Str, b: Map[Str, Str]) { log.info_with(a, b); }
fn has_warn_with(a: Str, b: Map[Str, Str]) { log.warn_with(a, b); }
fn has_error_with(a: Str, b: Map[Str, Str]) { log.error_with(a, b); }
fn has_set_level(a: LogLevel) { log.set_level(a); }
fn has_get_level() { let _: LogLevel = log.get_level(); }
fn has_set_output(a: Str) { let _: Result[Unit, Str] = log.set_output(a); }
fn has_set_output_json(a: Bool) { log.set_output_json(a); }
fn has_set_output_color(a: Bool) { log.set_output_color(a); }
fn has_entries_since(a: Instant) { let _: Vec[LogEntry] = log.entries_since(a); }
fn has_clear_log() { log.clear_log(); }
fn has_log_debug_msg(a: Str) { log.log_debug_msg(a); }
fn has_log_info_msg(a: Str) { log.log_info_msg(a); }
fn has_log_warn_msg(a: Str) { log.log_warn_msg(a); }
fn has_log_error_msg(a: Str) { log.log_error_msg(a); }
fn has_log_with_fields(a: LogLevel, b: Str, c: Map[Str, Str]) { let _: LogEntry = log.log_with_fields(a, b, c); }
fn has_log_set_min_level(a: LogLevel) { log.log_set_min_level(a); }
fn has_log_enable_json(a: Bool) { log.log_enable_json(a); }
fn has_log_clear_entries() { log.log_clear_entries(); }
fn has_log_flush() { log.log_flush(); }
fn has_log_entry_count() { let _: Int = log.log_entry_count(); }
fn has_log_last_entry() { let _: Option[LogEntry] = log.log_last_entry(); }
fn has_log_entries_as_text() { let _: Str = log.log_entries_as_text(); }
fn has_log_entries_as_json() { let _: Str = log.log_entries_as_json(); }

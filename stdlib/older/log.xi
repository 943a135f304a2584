// Older spellings in `xiom.log`.
module xiom.older.log

use xiom.log;
use xiom.log.LogEntry;

#[cfg(heap_check)] use runtime.threads;

pub use xiom.io.flush_stdout as log_flush;
pub use xiom.log.clear_log as log_clear_entries;
pub use xiom.log.debug as log_debug_msg;
pub use xiom.log.error as log_error_msg;
pub use xiom.log.info as log_info_msg;
pub use xiom.log.log_with as log_with_fields;
pub use xiom.log.set_level as log_set_min_level;
pub use xiom.log.set_output_json as log_enable_json;
pub use xiom.log.warn as log_warn_msg;

/// How many entries are kept.
pub fn log_entry_count() -> Int
  ensures: result >= 0
{
  log.entries().len()
}

/// The newest entry.
pub fn log_last_entry() -> Option[LogEntry]
  ensures: threads.is_alone() => result.is_some() == (log_entry_count() > 0)
{
  log.entries().last()
}

/// A line for each entry that is kept, the oldest first.
pub fn log_entries_as_text() -> Str
  ensures: result.is_empty() || result.starts_with("[")
{
  log.entries().join("\n")
}

/// An array of the entries that are kept, the oldest first.
pub fn log_entries_as_json() -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  "[" + log.entries().iter().map(|entry| entry.to_json()).join(",") + "]"
}

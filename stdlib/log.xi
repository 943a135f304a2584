// Log lines with levels, as text or JSON, on standard output or in a file. Any thread may log.
module xiom.log

use xiom.io;
use xiom.io.failure.IOError;
use xiom.io.streams.File;
use xiom.serialize.writer.json_string;
use xiom.sync.Mutex;
use xiom.time;
use xiom.time.Instant;

#[cfg(heap_check)] use runtime.threads;

pub use xiom.older.log.*;

/// So that a program that runs for long does not grow.
const KEPT_ENTRIES: Int = 10_000;

/// From the least to the most severe.
pub enum LogLevel { Trace, Debug, Info, Warn, Error, Fatal }

/// `timestamp` is in seconds since 1970. `file` and `line` are not recorded, and stay empty.
pub type LogEntry = {
  level: LogLevel;
  message: Str;
  file: Str;
  line: Int;
  timestamp: Int;
  data: Map[Str, Str];
}

type Logger = {
  threshold: LogLevel;
  output: Option[File];
  is_json: Bool;
  has_color: Bool;
  /// A ring, once it is full. `count` is how many entries it has been given.
  entries: Vec[(Instant, LogEntry)];
  count: Int;
}

var LOGGER: Mutex[Logger] = Mutex.new(Logger{
  threshold: LogLevel.Info,
  output: None,
  is_json: false,
  has_color: false,
  entries: Vec[(Instant, LogEntry)].new(),
  count: 0,
});

/// The level's name in capitals.
pub fn LogLevel.to_str(&self) -> Str
  ensures: !result.is_empty() && result == result.to_uppercase()
{
  self.style().0
}

/// The name, and the terminal's code for a color.
fn LogLevel.style(&self) -> (Str, Str) {
  match self {
    LogLevel.Trace => ("TRACE", "90"),
    LogLevel.Debug => ("DEBUG", "36"),
    LogLevel.Info => ("INFO", "32"),
    LogLevel.Warn => ("WARN", "33"),
    LogLevel.Error => ("ERROR", "31"),
    LogLevel.Fatal => ("FATAL", "35"),
  }
}

/// Logs `message`, if its level is not below the threshold.
pub fn trace(message: Str)
  ensures: was_logged(LogLevel.Trace, message, LOGGER.lock().count@pre)
{
  trace_with(message, Map[Str, Str].new());
}

/// Logs `message`, if its level is not below the threshold.
pub fn debug(message: Str)
  ensures: was_logged(LogLevel.Debug, message, LOGGER.lock().count@pre)
{
  debug_with(message, Map[Str, Str].new());
}

/// Logs `message`, if its level is not below the threshold.
pub fn info(message: Str)
  ensures: was_logged(LogLevel.Info, message, LOGGER.lock().count@pre)
{
  info_with(message, Map[Str, Str].new());
}

/// Logs `message`, if its level is not below the threshold.
pub fn warn(message: Str)
  ensures: was_logged(LogLevel.Warn, message, LOGGER.lock().count@pre)
{
  warn_with(message, Map[Str, Str].new());
}

/// Logs `message`, if its level is not below the threshold.
pub fn error(message: Str)
  ensures: was_logged(LogLevel.Error, message, LOGGER.lock().count@pre)
{
  error_with(message, Map[Str, Str].new());
}

/// Logs `message`. The program goes on.
pub fn fatal(message: Str)
  ensures: was_logged(LogLevel.Fatal, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Fatal, message, Map[Str, Str].new());
}

/// Like `trace`. `data` is kept in the entry, and is not printed.
pub fn trace_with(message: Str, data: Map[Str, Str])
  ensures: was_logged(LogLevel.Trace, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Trace, message, data);
}

/// Like `debug`. `data` is kept in the entry, and is not printed.
pub fn debug_with(message: Str, data: Map[Str, Str])
  ensures: was_logged(LogLevel.Debug, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Debug, message, data);
}

/// Like `info`. `data` is kept in the entry, and is not printed.
pub fn info_with(message: Str, data: Map[Str, Str])
  ensures: was_logged(LogLevel.Info, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Info, message, data);
}

/// Like `warn`. `data` is kept in the entry, and is not printed.
pub fn warn_with(message: Str, data: Map[Str, Str])
  ensures: was_logged(LogLevel.Warn, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Warn, message, data);
}

/// Like `error`. `data` is kept in the entry, and is not printed.
pub fn error_with(message: Str, data: Map[Str, Str])
  ensures: was_logged(LogLevel.Error, message, LOGGER.lock().count@pre)
{
  record(LogLevel.Error, message, data);
}

/// Drops what is logged below `level` from now on. The threshold starts at `Info`.
pub fn set_level(level: LogLevel)
  ensures: threads.is_alone() => get_level() == level
{
  LOGGER.lock().threshold = level;
}

/// The threshold.
pub fn get_level() -> LogLevel
  ensures: threads.is_alone() => result == LOGGER.lock().threshold
{
  LOGGER.lock().threshold
}

/// Creates or empties a file, and logs there from now on.
pub fn set_output(name: Str) -> Result[(), Str]
  ensures: result is Err(reason) => reason.contains(name)
{
  let file = File.create(name)?;
  LOGGER.lock().output = Some(file);
  Ok(())
}

/// Chooses between `[INFO] text` and a JSON object with `level`, `message` and `timestamp`.
pub fn set_output_json(enabled: Bool)
  ensures: threads.is_alone() => LOGGER.lock().is_json == enabled
{
  LOGGER.lock().is_json = enabled;
}

/// Colors each level's name, where the log is text on a terminal.
pub fn set_output_color(enabled: Bool)
  ensures: threads.is_alone() => LOGGER.lock().has_color == enabled
{
  LOGGER.lock().has_color = enabled;
}

/// What was logged at `instant` or later, the newest first. Only the last 10,000 are kept.
pub fn entries_since(instant: Instant) -> Vec[LogEntry]
  ensures: result.len() <= KEPT_ENTRIES
{
  let logger = LOGGER.lock();
  var found = Vec[LogEntry].new();
  for age in 1..=logger.entries.len() {
    let kept = &logger.entries[(logger.count - age) % KEPT_ENTRIES];
    if kept.0 < instant { break; }
    found.push(kept.1);
  }
  found
}

/// Forgets the entries that are kept.
pub fn clear_log()
  ensures: threads.is_alone() => entries().is_empty()
{
  var logger = LOGGER.lock();
  logger.entries.clear();
  logger.count = 0;
}

/// The entries that are kept, the oldest first.
pub fn entries() -> Vec[LogEntry]
  ensures: result.len() <= KEPT_ENTRIES
{
  let logger = LOGGER.lock();
  var kept = Vec[LogEntry].new();
  for number in logger.count - logger.entries.len()..logger.count {
    kept.push(logger.entries[number % KEPT_ENTRIES].1);
  }
  kept
}

/// Logs `message` at `level`, if that is not below the threshold, and gives the entry either way.
pub fn log_with(level: LogLevel, message: Str, data: Map[Str, Str]) -> LogEntry
  ensures: result.level == level && result.message == message
{
  record(level, message, data.clone());
  entry_now(level, message, data)
}

fn entry_now(level: LogLevel, message: Str, data: Map[Str, Str]) -> LogEntry {
  LogEntry{ level, message, file: "", line: 0, timestamp: time.unix_timestamp(), data }
}

fn record(level: LogLevel, message: Str, data: Map[Str, Str]) {
  var logger = LOGGER.lock();
  if level < logger.threshold { return; }
  let entry = entry_now(level, message, data);
  logger.write(logger.line(&entry) + "\n");
  logger.keep(entry);
}

/// Whether the log, which had been given `count` entries, has kept this one or rightly dropped it.
#[cfg(heap_check)]
fn was_logged(level: LogLevel, message: Str, count: Int) -> Bool {
  if !threads.is_alone() { return true; }
  let logger = LOGGER.lock();
  if level < logger.threshold { return logger.count == count; }
  logger.count == count + 1
    && logger.entries.get_ref(count % KEPT_ENTRIES) is Some(kept)
    && kept.1.level == level
    && kept.1.message == message
}

/// Such as `[INFO] text`.
pub fn LogEntry.to_str(&self) -> Str
  ensures: result.starts_with("[") && result.ends_with(self.message)
{
  "[" + self.level.to_str() + "] " + self.message
}

/// An object with `level`, `message` and `timestamp`.
pub fn LogEntry.to_json(&self) -> Str
  ensures: !result.contains("\n")
{
  "{\"level\":\"" + self.level.to_str() + "\",\"message\":" + json_string(self.message)
    + ",\"timestamp\":" + self.timestamp.to_str() + "}"
}

fn Logger.line(&self, entry: &LogEntry) -> Str {
  if self.is_json { return entry.to_json(); }
  if !self.has_color || self.output.is_some() || !io.is_terminal(1) { return entry.to_str(); }
  let (name, color) = entry.level.style();
  "[\x1B[" + color + "m" + name + "\x1B[0m] " + entry.message
}

/// A line that the file does not take goes to standard error, with the reason.
fn Logger.write(&mut self, line: Str) {
  match self.output {
    Some(file) => if let Err(failure) = write_through(&mut file, line) {
      io.eprint(failure.to_str() + ": " + line);
    },
    None => io.print(line),
  }
}

fn write_through(file: &mut File, line: Str) -> Result[(), IOError] {
  file.write_str(line)?;
  file.flush()
}

fn Logger.keep(&mut self, entry: LogEntry) {
  if self.count < KEPT_ENTRIES {
    self.entries.push((Instant.now(), entry));
  } else {
    self.entries[self.count % KEPT_ENTRIES] = (Instant.now(), entry);
  }
  self.count += 1;
}

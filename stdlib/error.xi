// Faults that a program survived, and errors with context.
module xiom.error

use runtime.call_sites;
use runtime.fault_record;

pub use runtime.fault_record.ContractViolation;
pub use runtime.fault_record.HardwareFault;

/// An error that can describe itself.
pub interface Error {
  fn description(&self) -> Str;

  /// The description, unless the type has something shorter.
  fn message(&self) -> Str
    ensures: @if_inert(result == self.description())
  {
    self.description()
  }

  /// A chain that starts with this error.
  fn chain(&self) -> ErrorChain
    ensures: result.errors.len() == 1
  {
    ErrorChain{ errors: [self.description()] }
  }
}

/// An error and its causes, outermost first.
pub type ErrorChain = { errors: Vec[Str]; }

/// The calls that led to a place, innermost first, each as `file:line:column`.
pub type Backtrace = { frames: Vec[Str]; }

/// Whether this thread has a fault that nobody has taken.
pub fn faulted() -> Bool
  ensures: result == !fault_record.LATEST.signal.is_empty()
{
  !fault_record.LATEST.signal.is_empty()
}

/// Takes this thread's latest fault.
pub fn take_fault() -> Option[HardwareFault]
  ensures: result.is_some() == faulted()@pre && !faulted()
{
  if faulted() { Some(fault_record.claim_fault()) } else { None }
}

/// The errors, joined with `: `.
pub fn ErrorChain.to_str(&self) -> Str
  ensures: self.errors.all(|error| result.contains(error))
{
  self.errors.join(": ")
}

/// The same as `to_str`.
pub fn ErrorChain.display(&self) -> Str
  ensures: self.errors.all(|error| result.contains(error))
{
  self.to_str()
}

/// The calls in the user's code that led here.
pub fn capture_backtrace() -> Backtrace
  ensures: result.frames.none(|frame| frame.is_empty())
{
  Backtrace{ frames: call_sites.positions() }
}

/// One frame on each line.
pub fn Backtrace.to_str(&self) -> Str
  ensures: self.frames.all(|frame| result.contains(frame))
{
  self.frames.join("\n")
}

/// The same as `to_str`.
pub fn Backtrace.display(&self) -> Str
  ensures: self.frames.all(|frame| result.contains(frame))
{
  self.to_str()
}

/// Puts `message` and `: ` before the text of a failure.
pub fn context[T, E](outcome: Result[T, E], message: Str) -> Result[T, Str]
  ensures: result.is_ok() == outcome.is_ok()@pre
  ensures: result is Err(text) => text.starts_with(message)
{
  outcome.map_err(|cause| error_join(message, cause.to_str()))
}

/// The same as `context`.
pub fn wrap_error[T, E](outcome: Result[T, E], message: Str) -> Result[T, Str]
  ensures: result.is_ok() == outcome.is_ok()@pre
  ensures: result is Err(text) => text.starts_with(message)
{
  context(outcome, message)
}

/// The two joined with `: `, or whichever is not empty.
pub fn error_join(outer: Str, inner: Str) -> Str
  ensures: result.starts_with(outer) && result.ends_with(inner)
{
  if outer.is_empty() || inner.is_empty() { outer + inner } else { outer + ": " + inner }
}

/// The message, and then its context in brackets.
pub fn error_context(message: Str, detail: Str) -> Str
  ensures: result.starts_with(message) && result.contains(detail)
{
  message + " (context: " + detail + ")"
}

/// An error that is only a message.
pub fn make_error(message: Str) -> Str
  ensures: error_message(result) == message
{
  message
}

/// The text of an error that is only a message.
pub fn error_message(error: Str) -> Str
  ensures: make_error(result) == error
{
  error
}

/// The value as `Ok`, or else `Err(message)`.
pub fn option_ok_or[T](option: Option[T], message: Str) -> Result[T, Str]
  ensures: result.is_ok() == option.is_some()@pre
{
  option.ok_or(message)
}

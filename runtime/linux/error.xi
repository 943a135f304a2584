// The system's error codes, which every other part of this folder reports failure with.
module runtime.os.error

extern "C" {
  fn __errno_location() -> *Int32;
  fn strerror(code: Int32) -> *UInt8;
}

pub const NOT_FOUND: Int = 2;
pub const INTERRUPTED: Int = 4;
pub const WOULD_BLOCK: Int = 11;
pub const ALREADY_EXISTS: Int = 17;
pub const INVALID_ARGUMENT: Int = 22;

#[unsafe_direct]
pub fn last() -> Int { unsafe { *__errno_location() as Int } }

#[unsafe_direct]
pub fn describe(code: Int) -> Str { unsafe { Str.from_cstring(strerror(code as Int32)) } }

/// For the C functions that give a negative number on failure.
pub fn check(outcome: Int) -> Result[Int, Int] {
  if outcome < 0 { Err(last()) } else { Ok(outcome) }
}

/// `text` with a NUL after it. One inside it would make C see another name.
pub fn c_text(text: Str) -> Result[Str, Int] {
  if text.contains("\0") { Err(INVALID_ARGUMENT) } else { Ok(text.terminated()) }
}

pub fn is_interruption(outcome: Result[Int, Int]) -> Bool {
  outcome is Err(code) && code == INTERRUPTED
}

#[unsafe_direct]
pub fn reset() { unsafe { *__errno_location() = 0; } }

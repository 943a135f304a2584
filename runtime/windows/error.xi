// The system's error codes, which every other part of this folder reports failure with. They are
// C's where C has one for the same cause, and otherwise Windows' own, plus `NATIVE`.
module runtime.os.error

use runtime.os.wide;

extern "C" {
  fn GetLastError() -> Int32;
  fn SetLastError(code: Int32);
  fn FormatMessageW(
    flags: Int32,
    source: Int,
    code: Int32,
    language: Int32,
    units: *UInt16,
    room: Int32,
    inserts: Int,
  ) -> Int32;
  fn strerror(code: Int32) -> *UInt8;
}

pub const NOT_FOUND: Int = 2;
pub const INTERRUPTED: Int = 4;
pub const WOULD_BLOCK: Int = 11;
pub const ALREADY_EXISTS: Int = 17;
pub const IS_A_FOLDER: Int = 21;
pub const INVALID_ARGUMENT: Int = 22;
pub const BROKEN_PIPE: Int = 32;
pub const PERMISSION_DENIED: Int = 13;
pub const NOT_A_FOLDER: Int = 20;
const NO_SPACE: Int = 28;
const NOT_EMPTY: Int = 41;

const NATIVE: Int = 1 << 32;
pub const IN_USE: Int = NATIVE + 32;

/// From the system's own table, with no inserts.
const MESSAGE_FLAGS: Int32 = 0x1200;

#[unsafe_direct]
pub fn last() -> Int { from_windows(unsafe { GetLastError() }) }

pub fn from_windows(code: Int) -> Int {
  match code {
    0 => 0,
    2 | 3 | 15 => NOT_FOUND,
    5 => PERMISSION_DENIED,
    80 | 183 => ALREADY_EXISTS,
    87 => INVALID_ARGUMENT,
    109 | 232 | 233 => BROKEN_PIPE,
    112 => NO_SPACE,
    145 => NOT_EMPTY,
    267 => NOT_A_FOLDER,
    _ => NATIVE + (code & 0xFFFF_FFFF),
  }
}

#[unsafe_direct]
pub fn describe(code: Int) -> Str {
  if code < NATIVE { return unsafe { Str.from_cstring(strerror(code as Int32)) }; }
  var units = Vec[UInt16].filled(1024, 0);
  let count = unsafe { FormatMessageW(MESSAGE_FLAGS, 0, code as Int32, 0, units.data, 1024, 0) };
  if count == 0 { return "Windows error " + (code - NATIVE).to_str(); }
  let text = wide.decode(units.data).trim();
  text.strip_suffix(".").unwrap_or(text)
}

/// For the functions that give 0 on failure.
pub fn require(outcome: Int) -> Result[Int, Int] { if outcome == 0 { Err(last()) } else { Ok(0) } }

/// For the functions that give -1 on failure.
pub fn check(outcome: Int) -> Result[Int, Int] {
  if outcome == -1 { Err(last()) } else { Ok(outcome) }
}

#[unsafe_direct]
pub fn reset() { unsafe { SetLastError(0); } }

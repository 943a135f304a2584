// Converts between UTF-8 and the UTF-16 of Windows' wide functions.
module runtime.os.wide

use runtime.os.error;

extern "C" {
  fn MultiByteToWideChar(
    page: Int32,
    flags: Int32,
    bytes: *UInt8,
    length: Int32,
    units: *UInt16,
    room: Int32,
  ) -> Int32;
  fn WideCharToMultiByte(
    page: Int32,
    flags: Int32,
    units: *UInt16,
    length: Int32,
    bytes: *UInt8,
    room: Int32,
    fallback: Int,
    used: Int,
  ) -> Int32;
  fn GetFullPathNameW(path: *UInt16, room: Int32, units: *UInt16, part: Int) -> Int32;
  fn wcslen(units: *UInt16) -> Int;
}

const CP_UTF8: Int32 = 65001;

/// The longest path that every function takes without the prefix `\\?\`.
const LONGEST_PLAIN_PATH: Int = 247;

/// `text` with a NUL after it. One inside it would make Windows see another name.
#[unsafe_direct]
pub fn encode(text: Str) -> Result[Vec[UInt16], Int] {
  if text.contains("\0") { return Err(error.INVALID_ARGUMENT); }
  var units = Vec[UInt16].filled(text.len() + 1, 0);
  let count = widen(text.bytes, text.len(), units.data);
  units.truncate(count + 1);
  Ok(units)
}

/// Writes UTF-16 to `units`, which has room for one for each byte. Gives how many it wrote.
#[unsafe_direct]
pub fn widen(bytes: *UInt8, length: Int, units: *UInt16) -> Int {
  unsafe { MultiByteToWideChar(CP_UTF8, 0, bytes, length as Int32, units, length as Int32) as Int }
}

/// Like `encode`, with the prefix that lifts Windows' limit on a path's length. Windows resolves
/// nothing after that prefix, so the path is first made absolute and tidy.
pub fn encode_path(path: Str) -> Result[Vec[UInt16], Int] {
  if path.is_empty() { return Err(error.NOT_FOUND); }
  let given = encode(path)?;
  if path.starts_with("\\\\?\\") { return Ok(given); }
  let full = full_path(path)?;
  if full.len().max(path.len()) <= LONGEST_PLAIN_PATH { return Ok(given); }
  match full.strip_prefix("\\\\") {
    None => encode("\\\\?\\" + full),
    Some(rest) if rest.starts_with("?\\") || rest.starts_with(".\\") => encode(full),
    Some(shared) => encode("\\\\?\\UNC\\" + shared),
  }
}

/// Absolute, with `\` alone and no `.` or `..`. It follows no link.
#[unsafe_direct]
pub fn full_path(path: Str) -> Result[Str, Int] {
  let given = encode(path)?;
  let name = given.data;
  fetch(|units, room| unsafe { GetFullPathNameW(name, room, units, 0) })
}

/// The number of units before the NUL.
#[unsafe_direct]
pub fn length_of(units: *UInt16) -> Int { unsafe { wcslen(units) } }

#[unsafe_direct]
pub fn decode(units: *UInt16) -> Str {
  let length = length_of(units);
  var bytes = Vec[UInt8].filled(length * 3, 0);
  let count = narrow(units, length, bytes.data);
  Str.from_utf8(bytes.slice(0, count))
}

/// Writes UTF-8 to `bytes`, which has room for three for each unit. Gives how many it wrote.
#[unsafe_direct]
pub fn narrow(units: *UInt16, length: Int, bytes: *UInt8) -> Int {
  let count = length as Int32;
  unsafe { WideCharToMultiByte(CP_UTF8, 0, units, count, bytes, count * 3, 0, 0) as Int }
}

/// For the functions that fill a buffer, and give at least its size if it is too small.
#[unsafe_direct]
pub fn fetch(fill: impl fn(*UInt16, Int32) -> Int32) -> Result[Str, Int] {
  var units = Vec[UInt16].filled(512, 0);
  loop {
    error.reset();
    let count = fill(units.data, units.len() as Int32) as Int;
    if count == 0 && error.last() != 0 { return Err(error.last()); }
    if count < units.len() { return Ok(decode(units.data)); }
    units.resize(count * 2, 0);
  }
}

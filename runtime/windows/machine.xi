// Facts about the computer, and signals. A failure is a code of `runtime.os.error`.
module runtime.os.machine

use runtime.os.error;
use runtime.os.file;
use runtime.os.memory;
use runtime.os.wide;

/// `MEMORYSTATUSEX`.
type Memory = { size: Int32; load: Int32; total: Int; available: Int; rest: [5]Int; }

/// `OSVERSIONINFOW`.
type Version = { size: Int32; major: Int32; minor: Int32; build: Int32; rest: [65]Int32; }

extern "C" {
  fn GlobalMemoryStatusEx(memory: *Memory) -> Int32;
  fn GetDiskFreeSpaceExW(path: *UInt16, available: *Int, total: *Int, free: Int) -> Int32;
  fn GetComputerNameExW(kind: Int32, units: *UInt16, room: *Int32) -> Int32;
  fn RtlGetVersion(version: *Version) -> Int32;
  fn GetConsoleScreenBufferInfo(handle: Int, fields: *Int16) -> Int32;
  fn signal(number: Int32, handler: *UInt8) -> Int;
  fn raise(number: Int32) -> Int32;
}

const HOST_NAME: Int32 = 1;
/// Where the window's edges are in a `CONSOLE_SCREEN_BUFFER_INFO`.
const LEFT: Int = 5;
const RIGHT: Int = 7;

/// SIGINT, SIGTERM, SIGBREAK and SIGABRT. The C library ends the process if it is given another.
const SIGNALS: [4]Int = [2, 15, 21, 22];

pub fn page_size() -> Int { memory.PAGE_SIZE }

/// All bytes of memory, and those not in use.
#[unsafe_direct]
pub fn memory_sizes() -> (Int, Int) {
  var status: Memory;
  status.size = sizeof[Memory]() as Int32;
  unsafe { GlobalMemoryStatusEx(&mut status as *Memory); }
  (status.total, status.available)
}

/// All bytes of the disk that holds `path`, and those that this user may still fill.
#[unsafe_direct]
pub fn disk_sizes(path: Str) -> Result[(Int, Int), Int] {
  let real = file.real_path(path)?;
  let folder = if file.metadata(real, true)?.is_dir { real } else { real + "\\.." };
  let name = wide.encode_path(folder)?;
  var total = 0;
  var available = 0;
  unsafe {
    error.require(GetDiskFreeSpaceExW(name.data, &mut available as *Int, &mut total as *Int, 0))?;
  }
  Ok((total, available))
}

/// The computer's name, and the system's name and version.
#[unsafe_direct]
pub fn identity() -> (Str, Str) {
  var name: [256]UInt16;
  var room: Int32 = 256;
  var version: Version;
  version.size = sizeof[Version]() as Int32;
  unsafe {
    GetComputerNameExW(HOST_NAME, &mut name[0] as *UInt16, &mut room as *Int32);
    RtlGetVersion(&mut version as *Version);
    let number =
      version.major.to_str() + "." + version.minor.to_str() + "." + version.build.to_str();
    (wide.decode(&name[0] as *UInt16), "Windows " + number)
  }
}

/// The columns of the terminal that standard output goes to.
#[unsafe_direct]
pub fn terminal_width() -> Option[Int] {
  var fields: [11]Int16;
  let failed = unsafe {
    GetConsoleScreenBufferInfo(file.standard(1), &mut fields[0] as *Int16) == 0
  };
  if failed { None } else { Some((fields[RIGHT] - fields[LEFT]) as Int + 1) }
}

#[unsafe_direct]
pub fn raise_signal(number: Int) -> Result[Int, Int] {
  if !SIGNALS.contains(&number) { return Err(error.INVALID_ARGUMENT); }
  unsafe { Ok(raise(number as Int32) as Int) }
}

/// Makes the C function `handler` get the next such signal, in place of its usual effect.
#[unsafe_direct]
pub fn catch_signal(number: Int, handler: *UInt8) -> Result[Int, Int] {
  if !SIGNALS.contains(&number) { return Err(error.INVALID_ARGUMENT); }
  unsafe { error.check(signal(number as Int32, handler)) }
}

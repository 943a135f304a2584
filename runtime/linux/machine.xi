// Facts about the computer, and signals. A failure is a code of `runtime.os.error`.
module runtime.os.machine

use runtime.os.error;

/// `struct utsname`.
type Names = { system: [65]UInt8; node: [65]UInt8; release: [65]UInt8; rest: [195]UInt8; }

/// `struct statvfs`.
type Volume = {
  block_size: Int;
  fragment_size: Int;
  blocks: Int;
  free: Int;
  available: Int;
  rest: [9]Int;
}

extern "C" {
  fn sysconf(name: Int32) -> Int;
  fn uname(names: *Names) -> Int32;
  fn statvfs(path: *UInt8, volume: *Volume) -> Int32;
  fn ioctl(file: Int32, request: Int, size: *UInt16) -> Int32;
  fn signal(number: Int32, handler: *UInt8) -> Int;
  fn raise(number: Int32) -> Int32;
}

const SC_PAGESIZE: Int32 = 30;
const SC_PHYS_PAGES: Int32 = 85;
const SC_AVPHYS_PAGES: Int32 = 86;
const TIOCGWINSZ: Int = 0x5413;

#[unsafe_direct]
pub fn page_size() -> Int { unsafe { sysconf(SC_PAGESIZE) } }

/// All bytes of memory, and those not in use.
#[unsafe_direct]
pub fn memory_sizes() -> (Int, Int) {
  unsafe { (sysconf(SC_PHYS_PAGES) * page_size(), sysconf(SC_AVPHYS_PAGES) * page_size()) }
}

/// All bytes of the disk that holds `path`, and those that this user may still fill.
#[unsafe_direct]
pub fn disk_sizes(path: Str) -> Result[(Int, Int), Int] {
  let name = error.c_text(path)?;
  var volume: Volume;
  unsafe { error.check(statvfs(name.bytes, &mut volume as *Volume))?; }
  Ok((volume.blocks * volume.fragment_size, volume.available * volume.fragment_size))
}

/// The computer's name, and the system's name and version.
#[unsafe_direct]
pub fn identity() -> (Str, Str) {
  var names: Names;
  unsafe {
    uname(&mut names as *Names);
    let version = Str.from_cstring(&names.system[0] as *UInt8) + " "
      + Str.from_cstring(&names.release[0] as *UInt8);
    (Str.from_cstring(&names.node[0] as *UInt8), version)
  }
}

/// The columns of the terminal that standard output goes to.
#[unsafe_direct]
pub fn terminal_width() -> Option[Int] {
  var size: [4]UInt16;
  let failed = unsafe { ioctl(1, TIOCGWINSZ, &mut size[0] as *UInt16) != 0 };
  if failed || size[1] == 0 { None } else { Some(size[1] as Int) }
}

#[unsafe_direct]
pub fn raise_signal(number: Int) -> Result[Int, Int] {
  unsafe { error.check(raise(number as Int32)) }
}

/// Makes the C function `handler` get the next such signal, in place of its usual effect.
#[unsafe_direct]
pub fn catch_signal(number: Int, handler: *UInt8) -> Result[Int, Int] {
  unsafe { error.check(signal(number as Int32, handler)) }
}

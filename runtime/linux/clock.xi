// Clocks, in nanoseconds.
module runtime.os.clock

use runtime.os.error;

pub type Timespec = { seconds: Int; nanoseconds: Int; }

/// C's `struct tm`.
type BrokenDown = { fields: [9]Int32; utc_offset: Int; zone: Int; }

extern "C" {
  fn clock_gettime(clock: Int32, time: *Timespec) -> Int32;
  fn nanosleep(time: *Timespec, remaining: *Timespec) -> Int32;
  fn localtime_r(seconds: *Int, result: *BrokenDown) -> *BrokenDown;
}

const BILLION: Int = 1_000_000_000;

/// Never goes back.
pub fn monotonic() -> Int { read(1) }

/// Since 1970.
pub fn wall() -> Int { read(0) }

#[unsafe_direct]
fn read(clock: Int32) -> Int {
  var time = timespec(0);
  unsafe { clock_gettime(clock, &mut time as *Timespec); }
  time.seconds * BILLION + time.nanoseconds
}

pub fn timespec(nanoseconds: Int) -> Timespec {
  Timespec{ seconds: nanoseconds / BILLION, nanoseconds: nanoseconds % BILLION }
}

#[unsafe_direct]
pub fn sleep(nanoseconds: Int) {
  var time = timespec(nanoseconds.max(0));
  unsafe {
    let remaining = &mut time as *Timespec;
    while nanosleep(remaining, remaining) != 0 && error.last() == error.INTERRUPTED {}
  }
}

/// How many seconds local time is ahead of UTC, at `seconds` since 1970.
#[unsafe_direct]
pub fn utc_offset(seconds: Int) -> Int {
  unsafe {
    var local = @zeroed(BrokenDown);
    localtime_r(&seconds as *Int, &mut local as *BrokenDown);
    local.utc_offset
  }
}

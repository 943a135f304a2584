// Clocks, in nanoseconds.
module runtime.os.clock

extern "C" {
  fn QueryPerformanceCounter(count: *Int) -> Int32;
  fn QueryPerformanceFrequency(frequency: *Int) -> Int32;
  fn GetSystemTimePreciseAsFileTime(time: *Int);
  fn Sleep(milliseconds: UInt32);
  fn _localtime64_s(parts: *Int32, seconds: *Int) -> Int32;
  fn _mkgmtime64(parts: *Int32) -> Int;
}

pub const BILLION: Int = 1_000_000_000;

/// Windows counts steps of 100 ns from 1601.
const STEPS_BEFORE_1970: Int = 116_444_736_000_000_000;

/// The last second that the C library can break into a date.
const LATEST_SECOND: Int = 32_535_215_999;

/// Never goes back.
#[unsafe_direct]
pub fn monotonic() -> Int {
  var count = 0;
  var frequency = 0;
  unsafe {
    QueryPerformanceCounter(&mut count as *Int);
    QueryPerformanceFrequency(&mut frequency as *Int);
  }
  count / frequency * BILLION + count % frequency * BILLION / frequency
}

/// Since 1970.
#[unsafe_direct]
pub fn wall() -> Int {
  var time = 0;
  unsafe { GetSystemTimePreciseAsFileTime(&mut time as *Int); }
  from_file_time(time)
}

pub fn from_file_time(time: Int) -> Int { (time - STEPS_BEFORE_1970) * 100 }

/// Rounded up, and never the value that means for ever.
pub fn milliseconds(nanoseconds: Int) -> UInt32 {
  ((nanoseconds - 1) / 1_000_000 + (nanoseconds > 0) as Int).min(0xFFFF_FFFE) as UInt32
}

/// `Sleep` may end up to one tick early.
#[unsafe_direct]
pub fn sleep(nanoseconds: Int) {
  let start = monotonic();
  var remaining = nanoseconds;
  while remaining > 0 {
    unsafe { Sleep(milliseconds(remaining)); }
    remaining = nanoseconds - (monotonic() - start);
  }
}

/// How many seconds local time is ahead of UTC, at `seconds` since 1970.
#[unsafe_direct]
pub fn utc_offset(seconds: Int) -> Int {
  let time = seconds.max(86_400).min(LATEST_SECOND - 86_400);
  var parts: [9]Int32;
  unsafe {
    _localtime64_s(&mut parts[0] as *Int32, &time as *Int);
    _mkgmtime64(&mut parts[0] as *Int32) - time
  }
}

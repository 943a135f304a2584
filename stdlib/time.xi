// Clocks and lengths of time.
module xiom.time

use runtime.os.clock;

#[cfg(not(stage0))]
pub use xiom.time.calendar.*;

const BILLION: Int = 1_000_000_000;
const MILLION: Int = 1_000_000;

/// A length of time, which may be negative. `nanos` is from 0 to 999,999,999.
pub type Duration = { secs: Int; nanos: Int; }

/// A reading of a clock that never goes back: `t` milliseconds, and `nanos` more.
pub type Instant = { t: Int; nanos: Int; }

/// A reading of the system's clock, since 1970.
pub type SystemTime = { secs: Int; nanos: Int; }

/// Nanoseconds on a clock that never goes back.
pub fn monotonic_ns() -> Int
  ensures: result >= 0
{
  clock.monotonic()
}

/// Milliseconds on a clock that never goes back.
pub fn monotonic_ms() -> Int
  ensures: result >= 0
{
  clock.monotonic() / MILLION
}

/// Seconds since 1970.
pub fn unix_timestamp() -> Int
  ensures: result.abs() <= Int.max_value() / BILLION
{
  clock.wall() / BILLION
}

/// Pauses this thread.
pub fn sleep(duration: Duration)
  ensures: duration.secs > 0 => monotonic_ns() > monotonic_ns()@pre
{
  clock.sleep(duration.secs.saturating_mul(BILLION).saturating_add(duration.nanos));
}

/// Pauses this thread.
pub fn sleep_ms(milliseconds: Int)
  ensures: milliseconds > 0 => monotonic_ms() >= monotonic_ms()@pre
{
  sleep(Duration.from_millis(milliseconds));
}

/// Pauses this thread until `instant`.
pub fn sleep_until(instant: Instant)
  ensures: instant.elapsed().secs >= 0
{
  sleep(instant.duration_since(Instant.now()));
}

/// Any number of nanoseconds is carried into the seconds.
pub fn Duration.new(secs: Int, nanos: Int) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  let rest = nanos.rem_euclid(BILLION);
  Duration{ secs: secs + nanos / BILLION - (nanos % BILLION < 0) as Int, nanos: rest }
}

/// So many seconds.
pub fn Duration.from_secs(count: Int) -> Duration
  ensures: result.as_secs() == count && result.subsec_nanos() == 0
{
  Duration{ secs: count, nanos: 0 }
}

/// So many milliseconds.
pub fn Duration.from_millis(count: Int) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.new(count / 1000, count % 1000 * MILLION)
}

/// So many microseconds.
pub fn Duration.from_micros(count: Int) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.new(count / MILLION, count % MILLION * 1000)
}

/// So many nanoseconds.
pub fn Duration.from_nanos(count: Int) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.new(0, count)
}

/// So many seconds, to the nearest nanosecond.
pub fn Duration.from_secs_f64(seconds: Float64) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  let whole = seconds as Int;
  let fraction = (seconds - whole as Float64).clamp(-1.0, 1.0) * 1e9;
  Duration.new(whole, (fraction + if fraction < 0.0 { -0.5 } else { 0.5 }) as Int)
}

/// Whole seconds, rounded down.
pub fn Duration.as_secs(&self) -> Int
  ensures: result as Float64 <= self.as_secs_f64()
{
  self.secs
}

/// Whole milliseconds, rounded down.
pub fn Duration.as_millis(&self) -> Int
  ensures: self.secs.abs() < BILLION => result.div_euclid(1000) == self.secs
{
  self.secs * 1000 + self.nanos / MILLION
}

/// Whole microseconds, rounded down.
pub fn Duration.as_micros(&self) -> Int
  ensures: self.secs.abs() < BILLION => result.div_euclid(MILLION) == self.secs
{
  self.secs * MILLION + self.nanos / 1000
}

/// Nanoseconds.
pub fn Duration.as_nanos(&self) -> Int
  ensures: self.secs.abs() < BILLION => result.div_euclid(BILLION) == self.secs
{
  self.secs * BILLION + self.nanos
}

/// The nanoseconds beyond the whole seconds.
pub fn Duration.subsec_nanos(&self) -> Int
  ensures: result >= 0 && result < BILLION
{
  self.nanos
}

/// Seconds, with their fraction.
pub fn Duration.as_secs_f64(&self) -> Float64
  ensures: result.is_finite() && (self.secs >= 0 => result >= 0.0)
{
  self.secs as Float64 + self.nanos as Float64 / 1e9
}

/// The sum.
pub fn Duration.add(&self, other: Duration) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.new(self.secs + other.secs, self.nanos + other.nanos)
}

/// The difference.
pub fn Duration.sub(&self, other: Duration) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.new(self.secs - other.secs, self.nanos - other.nanos)
}

/// `factor` times as long.
pub fn Duration.mul(&self, factor: Int) -> Duration
  requires: factor >= 0
{
  Duration.new(
    self.secs * factor + self.nanos * (factor / BILLION),
    self.nanos * (factor % BILLION),
  )
}

/// One part in `divisor`.
pub fn Duration.div(&self, divisor: Int) -> Duration
  requires: divisor != 0
{
  let rest = self.secs % divisor;
  if rest.abs() < 9 * BILLION {
    return Duration.new(self.secs / divisor, (rest * BILLION + self.nanos) / divisor);
  }
  Duration.new(self.secs / divisor, (rest as Float64 / divisor as Float64 * 1e9) as Int)
}

/// The sum, unless it overflows.
pub fn Duration.checked_add(&self, other: Duration) -> Option[Duration]
  ensures: result is Some(sum) => sum == self.add(other)
{
  let carried = Duration.new(0, self.nanos + other.nanos);
  Some(Duration{
    secs: self.secs.checked_add(other.secs)?.checked_add(carried.secs)?,
    nanos: carried.nanos,
  })
}

/// The difference, unless it is negative or overflows.
pub fn Duration.checked_sub(&self, other: Duration) -> Option[Duration]
  ensures: result is Some(difference) => difference.secs >= 0
{
  self.secs.checked_sub(other.secs)?;
  if *self < other { None } else { Some(self.sub(other)) }
}

/// The clock's reading now.
pub fn Instant.now() -> Instant
  ensures: result.nanos < MILLION
{
  Instant{ t: 0, nanos: 0 }.add(Duration.from_nanos(clock.monotonic()))
}

/// The time since this reading.
pub fn Instant.elapsed(&self) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Instant.now().duration_since(*self)
}

/// The time from `earlier` to this reading.
pub fn Instant.duration_since(&self, earlier: Instant) -> Duration
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  Duration.from_millis(self.t - earlier.t).add(Duration.from_nanos(self.nanos - earlier.nanos))
}

/// The reading so much later.
pub fn Instant.add(&self, duration: Duration) -> Instant
  ensures: result.nanos < MILLION
{
  let total = self.nanos + duration.nanos;
  Instant{ t: self.t + duration.secs * 1000 + total / MILLION, nanos: total % MILLION }
}

/// The reading so much earlier.
pub fn Instant.sub(&self, duration: Duration) -> Instant
  ensures: duration.secs >= 0 => result.t <= self.t
{
  self.add(Duration.from_secs(0).sub(duration))
}

/// The system's time now.
pub fn SystemTime.now() -> SystemTime
  ensures: result.nanos >= 0 && result.nanos < BILLION
{
  let since = Duration.from_nanos(clock.wall());
  SystemTime{ secs: since.secs, nanos: since.nanos }
}

/// The start of 1970, in UTC.
pub fn SystemTime.unix_epoch() -> SystemTime
  ensures: result.secs_since_epoch() == 0
{
  SystemTime{ secs: 0, nanos: 0 }
}

/// The time from `earlier` to this one, or an error if `earlier` is later.
pub fn SystemTime.duration_since(&self, earlier: SystemTime) -> Result[Duration, Str]
  ensures: result.is_ok() == (*self >= earlier)
{
  if *self < earlier { return Err("the earlier time is later than this one"); }
  Ok(Duration.new(self.secs - earlier.secs, self.nanos - earlier.nanos))
}

/// Whole seconds since 1970.
pub fn SystemTime.secs_since_epoch(&self) -> Int
  ensures: result == self.secs
{
  self.secs
}

// Random numbers. Each thread has its own generator, which the operating system seeds unless the
// program does. For keys and nonces, use `crypto.secure_random_bytes`.
module xiom.rand

use runtime.os.clock;
use xiom.bytes;
use xiom.encoding;
use xiom.rand.source;
use xiom.rand.system.secure_random_bytes;

pub use xiom.older.rand.*;
pub use xiom.rand.distributions.*;
pub use xiom.rand.random_float as sample_uniform;
pub use xiom.rand.source.StdRng;
pub use xiom.rand.source.random;
pub use xiom.rand.source.seed_from_entropy;
pub use xiom.rand.source.seed_from_value;

/// A source of random numbers.
pub interface Rng {
  fn next_int(&mut self) -> Int;
  fn next_float(&mut self) -> Float64;
  fn next_bytes(&mut self, bytes: &mut Vec[UInt8]);
}

/// Seeds this thread's generator with the time of day.
pub fn seed_from_time()
  ensures: source.is_seeded()
{
  seed_from_value(clock.wall());
}

/// A number from `min` up to, but not including, `max`. If they are equal, that number.
pub fn random_float(min: Float64, max: Float64) -> Float64
  requires: min <= max && min.is_finite() && max.is_finite()
{
  let share = random();
  let value = min * (1.0 - share) + max * share;
  if value >= min && value < max { value } else { min }
}

/// A number from `min` to `max`, both included. Each is as likely as any other.
pub fn random_int(min: Int, max: Int) -> Int
  requires: min <= max
  ensures: result >= min && result <= max
{
  min + source.up_to((max - min) as UInt64) as Int
}

/// True half of the time.
pub fn random_bool() -> Bool
  ensures: source.is_seeded() => result == (source.state() < 1 << 30)
{
  random() < 0.5
}

/// `count` random bytes.
pub fn random_bytes(count: Int) -> Vec[UInt8]
  requires: count >= 0
{
  var bytes = Vec[UInt8].with_capacity(count + 7);
  while bytes.len() < count { bytes.push_le(source.next_word()); }
  bytes.truncate(count);
  bytes
}

/// Puts `items` in a random order.
pub fn shuffle[T](items: &mut Vec[T])
  ensures: items.len() == items.len()@pre
{
  for last in 1..items.len() { items.swap(last, source.up_to(last as UInt64) as Int); }
}

/// One of `items`, if there are any.
pub fn pick[T](items: &Vec[T]) -> Option[&T]
  ensures: result.is_none() == items.is_empty()
{
  if items.is_empty() { None } else { Some(&items[random_int(0, items.len() - 1)]) }
}

/// Copies of `count` different items, or of all if there are fewer, in a random order.
pub fn pick_n[T](items: &Vec[T], count: Int) -> Vec[T]
  requires: count >= 0
{
  // A shuffle of the indices that records only those it has moved.
  var moved = Map[Int, Int].new();
  var picked = Vec[T].new();
  for position in 0..count.min(items.len()) {
    let other = random_int(position, items.len() - 1);
    picked.push(items[moved.get_or(&other, other)]);
    moved.insert(other, moved.get_or(&position, position));
  }
  picked
}

/// One of `items`, each as likely as its weight. `None` unless there is one weight for each item,
/// none is negative, and their sum is finite and above zero.
pub fn weighted_pick[T](items: &Vec[T], weights: Slice[Float64]) -> Option[&T]
  ensures: result.is_some() => items.len() == weights.len()
{
  if items.len() != weights.len() || !weights.all(|weight| weight >= 0.0) { return None; }
  var total = 0.0;
  for weight in weights { total += weight; }
  if total == 0.0 || !total.is_finite() { return None; }
  let target = random_float(0.0, total);
  var index = 0;
  var reached = weights[0];
  while reached <= target {
    index += 1;
    reached += weights[index];
  }
  Some(&items[index])
}

/// A random UUID, as 36 lower-case characters.
pub fn uuid_v4() -> Str
  ensures: result.len() == 36
{
  uuid(uuid_bytes(), 4)
}

/// A UUID that starts with the time in milliseconds, so later ones sort later.
pub fn uuid_v7() -> Str
  ensures: result.len() == 36
{
  var bytes = uuid_bytes();
  let milliseconds = clock.wall() / 1_000_000;
  for index in 0..6 { bytes[index] = (milliseconds >> 8 * (5 - index)) as UInt8; }
  uuid(bytes, 7)
}

/// A thread's generator has too few bits of state to keep UUIDs apart.
fn uuid_bytes() -> Vec[UInt8] {
  if source.is_seeded() { random_bytes(16) } else { secure_random_bytes(16) }
}

fn uuid(mut bytes: Vec[UInt8], version: UInt8) -> Str {
  bytes[6] = version << 4 | bytes[6] & 0x0F;
  bytes[8] = 0x80 | bytes[8] & 0x3F;
  let hex = encoding.hex_encode(&bytes);
  [hex.slice(0, 8), hex.slice(8, 12), hex.slice(12, 16), hex.slice(16, 20), hex.slice(20, 32)].join(
    "-",
  )
}

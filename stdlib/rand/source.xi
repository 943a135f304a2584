// The generators, and the one that each thread's functions in `xiom.rand` draw on.
module xiom.rand.source

use xiom.bytes;
use xiom.rand.system.secure_random_bytes;

const MULTIPLIER: Int = 48271;
const MODULUS: Int = 0x7FFFFFFF;

/// MINSTD, which gives the same numbers for a seed on every system. Not for secrets.
pub type StdRng = { state: Int; }

/// A generator that the operating system seeds.
pub fn StdRng.new() -> StdRng
  ensures: result.state > 0 && result.state < MODULUS
{
  StdRng.from_seed(system_word() as Int)
}

/// A generator whose numbers depend only on `seed`.
pub fn StdRng.from_seed(seed: Int) -> StdRng
  ensures: result.state > 0 && result.state < MODULUS
{
  StdRng{ state: seed.rem_euclid(MODULUS).max(1) }
}

/// A number from 1 to 2^31 - 2.
pub fn StdRng.next_int(&mut self) -> Int
  ensures: result < MODULUS
{
  self.state = self.state * MULTIPLIER % MODULUS;
  self.state
}

/// A number above 0 and below 1.
pub fn StdRng.next_float(&mut self) -> Float64
  ensures: result > 0.0 && result < 1.0
{
  self.next_int() as Float64 / MODULUS as Float64
}

/// Adds 16 bytes to `bytes`.
pub fn StdRng.next_bytes(&mut self, bytes: &mut Vec[UInt8])
  ensures: bytes.len() == bytes.len()@pre + 16
{
  for _ in 0..2 { bytes.push_le(self.next_word()); }
}

fn StdRng.next_word(&mut self) -> UInt64 {
  (self.next_int() << 44 ^ self.next_int() << 22 ^ self.next_int()) as UInt64
}

enum Source {
  Unseeded,
  /// The state of wyrand.
  System(UInt64),
  Seeded(StdRng),
}

#[thread_local]
var SOURCE: Source;

fn system_word() -> UInt64 { secure_random_bytes(8).read_le[UInt64](0) }

/// Makes this thread's numbers depend only on `seed`.
pub fn seed_from_value(seed: Int)
  ensures: is_seeded()
{
  SOURCE = Source.Seeded(StdRng.from_seed(seed));
}

/// Has the operating system seed this thread's numbers, as it does at first.
pub fn seed_from_entropy()
  ensures: !is_seeded()
{
  SOURCE = Source.System(system_word());
}

/// A seed that makes the numbers from here on come again. An unseeded thread is seeded first.
pub fn state() -> Int
  ensures: result > 0 && result < MODULUS
{
  if SOURCE is Source.Seeded(generator) { return generator.state; }
  seed_from_value(system_word() as Int);
  state()
}

/// Whether the program has seeded this thread's numbers.
pub fn is_seeded() -> Bool
  ensures: result != (SOURCE is Source.Unseeded | Source.System(_))
{
  SOURCE is Source.Seeded(_)
}

/// 64 random bits.
#[inline]
pub fn next_word() -> UInt64
  ensures: !(SOURCE is Source.Unseeded)
{
  if let Source.System(state) = SOURCE {
    state += 0x2D358DCCAA6C78A5;
    let other = state ^ 0x8BB84B93962EACC9;
    return state * other ^ state.multiply_high(other);
  }
  other_word()
}

fn other_word() -> UInt64 {
  if let Source.Seeded(generator) = SOURCE { return generator.next_word(); }
  seed_from_entropy();
  system_word()
}

/// A number from 0 to `most`, each as likely as any other.
#[inline]
pub fn up_to(most: UInt64) -> UInt64
  ensures: result <= most
{
  if SOURCE is Source.System(_) && most >> 63 == 0 {
    // Lemire's method: the top of a product, unless its bottom shows that it may be a biased one.
    let word = next_word();
    if word * (most + 1) > most || word * (most + 1) >= ~most % (most + 1) {
      return word.multiply_high(most + 1);
    }
  }
  masked_up_to(most)
}

/// Draws as many bits as `most` has, until they are small enough.
fn masked_up_to(most: UInt64) -> UInt64 {
  if most == 0 { return 0; }
  loop {
    let number = next_word() & UInt64.max_value() >> most.leading_zeros();
    if number <= most { return number; }
  }
}

/// A number from 0 up to, but not including, 1.
pub fn random() -> Float64
  ensures: result >= 0.0 && result < 1.0
{
  if let Source.Seeded(generator) = SOURCE { return generator.next_float(); }
  (next_word() >> 11) as Float64 / 9007199254740992.0
}

// Older spellings in `xiom.rand`, and a generator that only older programs use.
module xiom.older.rand

pub use xiom.rand.distributions.sample_normal as gaussian_box_muller;
pub use xiom.rand.pick as random_choice;
pub use xiom.rand.shuffle as random_shuffle;
pub use xiom.rand.source.random as random_fraction;
pub use xiom.rand.source.seed_from_value as set_state;
pub use xiom.rand.source.state;
pub use xiom.rand.system.secure_random_bytes as random_bytes_crypto;

/// Marsaglia's xorshift, with the shifts 13, 7 and 17. Not for secrets.
pub type Xorshift64 = { state: Int; }

/// A generator whose numbers depend only on `seed`. A seed of 0 becomes 1.
pub fn Xorshift64.new(seed: Int) -> Xorshift64
  ensures: result.state != 0
{
  Xorshift64{ state: if seed == 0 { 1 } else { seed } }
}

/// The next 64 bits.
pub fn Xorshift64.next_int(&mut self) -> Int
  ensures: (result == 0) == (self.state@pre == 0)
{
  self.state ^= self.state << 13;
  self.state ^= (self.state as UInt >> 7) as Int;
  self.state ^= self.state << 17;
  self.state
}

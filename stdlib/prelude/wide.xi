// The methods of 128-bit integers that differ from those of their family.
module xiom.prelude.wide

/// The greatest power of ten in a `UInt64`.
const CHUNK: UInt128 = 10_000_000_000_000_000_000;

/// The number in decimal.
pub fn UInt128.to_str(&self) -> Str
  ensures: result.len() is 1..=39
{
  if *self < CHUNK { return (*self as UInt64).to_str(); }
  let low = ((*self % CHUNK) as UInt64).to_str();
  (*self / CHUNK).to_str() + "0".repeat(19 - low.len()) + low
}

/// The number in decimal.
pub fn Int128.to_str(&self) -> Str
  ensures: result.starts_with("-") == (*self < 0)
{
  (if *self < 0 { "-" } else { "" }) + (self.abs() as UInt128).to_str()
}

/// The number of bits that are set.
pub fn UInt128.count_ones(&self) -> Int
  ensures: result is 0..=128
{
  self.high().count_ones() + (*self as UInt64).count_ones()
}

/// The number of clear bits above the highest set one.
pub fn UInt128.leading_zeros(&self) -> Int
  ensures: result is 0..=128
{
  if self.high() != 0 {
    self.high().leading_zeros()
  } else {
    64 + (*self as UInt64).leading_zeros()
  }
}

/// The number of clear bits below the lowest set one.
pub fn UInt128.trailing_zeros(&self) -> Int
  ensures: result is 0..=128
{
  if *self as UInt64 != 0 {
    (*self as UInt64).trailing_zeros()
  } else {
    64 + self.high().trailing_zeros()
  }
}

/// The bits moved up by `count`, with those that fall off coming in below.
pub fn UInt128.rotate_left(&self, count: Int) -> UInt128
  ensures: result.count_ones() == self.count_ones()
{
  *self << count | *self >> -count
}

/// The bytes in the opposite order.
pub fn UInt128.swap_bytes(&self) -> UInt128
  ensures: result as UInt8 == (*self >> 120) as UInt8
{
  (*self as UInt64).swap_bytes() as UInt128 << 64 | self.high().swap_bytes() as UInt128
}

/// A hash of the value.
pub fn UInt128.hash(&self) -> UInt64
  ensures: result == (*self as Int128).hash()
{
  (self.high(), *self as UInt64).hash()
}

/// The number of bits that are set.
pub fn Int128.count_ones(&self) -> Int
  ensures: (result == 0) == (*self == 0) && result <= 128
{
  (*self as UInt128).count_ones()
}

/// The number of clear bits above the highest set one.
pub fn Int128.leading_zeros(&self) -> Int
  ensures: (result == 0) == (*self < 0) && (result == 128) == (*self == 0)
{
  (*self as UInt128).leading_zeros()
}

/// The number of clear bits below the lowest set one.
pub fn Int128.trailing_zeros(&self) -> Int
  ensures: (result == 0) == (*self & 1 == 1) && (result == 128) == (*self == 0)
{
  (*self as UInt128).trailing_zeros()
}

/// The bits moved up by `count`, with those that fall off coming in below.
pub fn Int128.rotate_left(&self, count: Int) -> Int128
  ensures: result.count_ones() == self.count_ones()
{
  (*self as UInt128).rotate_left(count) as Int128
}

/// The bytes in the opposite order.
pub fn Int128.swap_bytes(&self) -> Int128
  ensures: result as UInt8 == (*self >> 120) as UInt8
{
  (*self as UInt128).swap_bytes() as Int128
}

/// A hash of the value.
pub fn Int128.hash(&self) -> UInt64
  ensures: result == (*self as UInt128).hash()
{
  (*self as UInt128).hash()
}

fn UInt128.high(&self) -> UInt64 { (*self >> 64) as UInt64 }

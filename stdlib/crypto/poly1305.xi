// Poly1305: a polynomial modulo 2^130 - 5, in constant time.
//
// The sum has two full words and a few bits more. The key's clamping leaves room in each product,
// and makes its high word a multiple of 4, so a factor of 2^128 on that word is exactly 5/4.
module xiom.crypto.poly1305

use xiom.bytes;

extern "C" { fn xiom_asm_poly1305_absorb(state: *Poly1305, blocks: *UInt8, count: Int); }

type Wide = { low: UInt64; high: UInt64; }

/// The two halves of a key, and the sum so far. `asm/poly1305.asm` knows the fields.
pub type Poly1305 = { factor: Wide; pad: Wide; sum: Wide; top: UInt64; uses_assembly: Bool; }

#[inline]
fn product(left: UInt64, right: UInt64) -> Wide {
  Wide{ low: left * right, high: left.multiply_high(right) }
}

#[inline]
fn widened(word: UInt64) -> Wide { Wide{ low: word, high: 0 } }

/// The carry out of `sum = left + right`, perhaps plus 1.
#[inline]
fn carry(left: UInt64, right: UInt64, sum: UInt64) -> UInt64 {
  (left & right | (left | right) & ~sum) >> 63
}

#[inline]
fn Wide.plus(&self, other: Wide) -> Wide {
  let low = self.low + other.low;
  Wide{ low: low, high: self.high + other.high + carry(self.low, other.low, low) }
}

/// Takes the first 32 bytes of `key`, which must serve only one message.
pub fn Poly1305.new(key: Slice[UInt8], uses_assembly: Bool) -> Poly1305
  requires: key.len() >= 32
{
  let factor = Wide{
    low: key.read_le[UInt64](0) & 0x0FFFFFFC0FFFFFFF,
    high: key.read_le[UInt64](8) & 0x0FFFFFFC0FFFFFFC,
  };
  let pad = Wide{ low: key.read_le[UInt64](16), high: key.read_le[UInt64](24) };
  Poly1305{ factor: factor, pad: pad, sum: widened(0), top: 0, uses_assembly }
}

/// Adds `data`, with zeros up to a whole block.
#[unsafe_direct]
pub fn Poly1305.absorb(&mut self, data: Slice[UInt8])
  ensures: self.top <= 4
{
  if self.uses_assembly && data.len() >= 16 {
    unsafe { xiom_asm_poly1305_absorb(self, data.data, data.len() / 16); }
  } else {
    for index in 0..data.len() / 16 {
      self.absorb_block(data.read_le[UInt64](16 * index), data.read_le[UInt64](16 * index + 8));
    }
  }
  let whole = data.len() / 16 * 16;
  if whole < data.len() {
    var last: [16]UInt8;
    for offset in whole..data.len() { last[offset - whole] = data[offset]; }
    self.absorb(&last);
  }
}

/// Adds one whole block.
#[inline]
pub fn Poly1305.absorb_block(&mut self, low: UInt64, high: UInt64)
  ensures: self.top <= 4
{
  self.add(Wide{ low: low, high: high });
  self.top += 1;
  let (sum, factor) = (self.sum, self.factor);
  let folded = factor.high + (factor.high >> 2);
  let first = product(sum.low, factor.low).plus(product(sum.high, folded));
  let second = product(sum.low, factor.high)
    .plus(product(sum.high, factor.low))
    .plus(widened(self.top * folded))
    .plus(widened(first.high));
  let third = self.top * factor.low + second.high;
  self.sum = Wide{ low: first.low, high: second.low };
  self.top = third & 3;
  self.add(widened((third >> 2) * 5));
}

#[inline]
fn Poly1305.add(&mut self, amount: Wide) {
  let sum = self.sum.plus(amount);
  self.top += carry(self.sum.high, amount.high, sum.high);
  self.sum = sum;
}

/// The tag of all that was added.
pub fn Poly1305.finish(&self) -> [16]UInt8
  requires: self.top <= 4
{
  // The sum is at least the modulus exactly when adding 5 carries into bit 130.
  var trial = *self;
  trial.add(widened(5));
  let reduced = self.sum.plus(widened((trial.top >> 2) * 5)).plus(self.pad);
  var tag: [16]UInt8;
  tag.write_le(0, reduced.low);
  tag.write_le(8, reduced.high);
  tag
}

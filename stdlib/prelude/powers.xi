// Powers of ten, for turning floats into decimals and back.
module xiom.prelude.powers

/// The powers of five that a `Float64` holds exactly.
pub const FIVES: [23]UInt64 = [
  1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
  1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625,
  19073486328125, 95367431640625, 476837158203125, 2384185791015625,
];

/// The first 128 bits of every 23rd power of ten, from 10^-345.
const MILESTONES: [60]UInt64 = [
  0xF4B0769E47EB5A78, 0xE6A797B752909EF9, 0xA1EBFB4219491A1F, 0x1014EBE6C5F90BF8,
  0xD64D3D9DB981787D, 0x092CBBCCDAD5B108, 0x8DD01FAD907FFC3B, 0xAE3DA7D97F6792E3,
  0xBBB01B9283253CA2, 0x9EB1AAEDFB016F16, 0xF867241C8CC6D4C0, 0xC30163D203C94B62,
  0xA46116538D0DEB78, 0x52D9BE85F074E608, 0xD98DDAEE19068C76, 0x3BADD624DD9B0957,
  0x8FF71A0FE2C2E6DC, 0x47F0E785EABA72AB, 0xBE89523386091465, 0xF6BBB397F1135823,
  0xFC2C3F3841F17C67, 0xBBAC2078D443ACE2, 0xA6DFBD9FB8E5B88E, 0xCB4CCD500F6BB952,
  0xDCDB1B2798182244, 0xF8E431456CF88E65, 0x9226712162AB070D, 0xCAB3961304CA70E8,
  0xC16D9A0095928A27, 0x75B7053C0F178293, 0x8000000000000000, 0x0000000000000000,
  0xA968163F0A57B400, 0x0000000000000000, 0xE0352F62A19E306E, 0xD50B2037AD200000,
  0x945E455F24FB1CF8, 0x8FE8CAA93E74EF6A, 0xC45D1DF942711D9A, 0x3BA5D0BD324F8394,
  0x81F14FAE158C5F6E, 0x4FCB7E8F3F60C07E, 0xABFA45DA0EDBDE69, 0x0487DB9D17636892,
  0xE39C49765FDF9D94, 0xED5A7E85FDA0B80B, 0x969EB7C47859E743, 0x9F644AE5A4B1B325,
  0xC75809C42C684DD1, 0x52C07B78A3E60868, 0x83EA2B892091E44D, 0x934AED0AAB460432,
  0xAE9672ABA3D0C320, 0xA184AC2473B529B1, 0xE7109BFBA19C0C9D, 0x0CC512670A783AD4,
  0x98E7E9CCCFBD7DBD, 0x8038D51CB897789C, 0xCA5E89B18B602368, 0x385BB19CB14BDFC4,
];

/// The number `high` and `low` parts of 2^64 more, times two to the `exponent`.
pub type Product = { high: UInt64; low: UInt64; exponent: Int; }

/// `number` times ten to the `power`. Its last three bits may be too small.
#[inline]
pub fn times_power_of_ten(number: UInt64, power: Int) -> Product
  requires: number != 0, power.abs() < 345
  ensures: result.high >> 63 == 1
{
  let (milestone, rest) = ((power + 345) as UInt / 23, ((power + 345) as UInt % 23) as Int);
  let rough = Product{
    high: MILESTONES[2 * milestone],
    low: MILESTONES[2 * milestone + 1],
    // The factor is the logarithm of 10, in parts of 2^16.
    exponent: ((power - rest) * 217706 >> 16) - 63 + rest,
  };
  rough.times(FIVES[rest]).times(number)
}

/// Keeps the first 128 bits.
#[inline]
fn Product.times(&self, factor: UInt64) -> Product {
  let spare = factor.leading_zeros();
  let full = factor << spare;
  let low = self.high * full + self.low.multiply_high(full);
  let high = self.high.multiply_high(full) + (low < self.high * full) as UInt64;
  let gap = ~high >> 63;
  Product{
    high: high << gap | low >> 63 & gap,
    low: low << gap,
    exponent: self.exponent + 64 - spare - gap as Int,
  }
}

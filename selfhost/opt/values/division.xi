// Division by a constant, as a multiplication by its scaled reciprocal (Granlund and Montgomery).
//
// With m = ceil(2^p / d), floor(x * m / 2^p) is x / d for every x below 2^n, provided that the
// error m * d - 2^p is at most 2^(p - n). That is always so once p is n + ceil(log2 d).
module selfhost.opt.values.division

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.exact_logarithm;
use selfhost.opt.values.simplify.Simplifier;
use selfhost.opt.workspace.Workspace;

/// `2^power / divisor`, of which only the low 64 bits are kept, and the remainder.
fn divide_power(power: Int, divisor: Int) -> (Int, Int) {
  var quotient: UInt = 0;
  var remainder: UInt = 1;
  // As many bits at a time as fit above the remainder.
  let stride = divisor.leading_zeros();
  var left = power;
  while left > 0 {
    let count = left.min(stride) as UInt;
    quotient = quotient << count | (remainder << count) / divisor as UInt;
    remainder = (remainder << count) % divisor as UInt;
    left -= count as Int;
  }
  (quotient as Int, remainder as Int)
}

/// The multiplier, modulo 2^64, and the least power from `least` up that serve for `width` bits.
fn reciprocal(divisor: Int, width: Int, least: Int) -> (Int, Int) {
  var power = least.max(width);
  var (quotient, remainder) = divide_power(power, divisor);
  while power - width < 63 && divisor - remainder > 1 << (power - width) {
    let carries = remainder >= divisor - remainder;
    quotient = quotient * 2 + carries as Int;
    remainder = if carries { remainder - (divisor - remainder) } else { remainder * 2 };
    power += 1;
  }
  (quotient + 1, power)
}

/// Gives `NO_VALUE` for the rare divisors that are left to the machine.
pub fn Simplifier.expand_division(&mut self, operator: Binary, division: Instruction) -> Value {
  let left = division.first;
  let divisor = self.function.as_constant(division.second).unwrap_or(0);
  if divisor < 2 { return NO_VALUE; }
  let ones = self.ones(left) & self.function.as_constant(division.third).unwrap_or(-1);
  let is_signed = operator is Binary.DivideSigned | Binary.RemainderSigned;
  let quotient = if is_signed {
    self.signed_quotient(left, divisor)
  } else {
    self.unsigned_quotient(left, divisor, 64 - ones.leading_zeros())
  };
  if operator is Binary.DivideSigned | Binary.DivideUnsigned { return quotient; }
  self.binary(Binary.Subtract, left, self.with_constant(Binary.Multiply, quotient, divisor))
}

fn Simplifier.unsigned_quotient(&mut self, dividend: Value, divisor: Int, width: Int) -> Value {
  if self.function.type_of(dividend) == Type.I32 {
    let wide =
      self.unsigned_quotient(self.unary(Unary.ZeroExtend, Type.I64, dividend), divisor, width);
    return self.unary(Unary.Truncate, Type.I32, wide);
  }
  if width <= 32 {
    let (multiplier, power) = reciprocal(divisor, width, 0);
    if power < 64 && multiplier.leading_zeros() >= width {
      let product = self.with_constant(Binary.Multiply, dividend, multiplier);
      return self.with_constant(Binary.ShiftRightUnsigned, product, power);
    }
  }
  let (multiplier, power) = reciprocal(divisor, width, 64);
  let high = self.with_constant(Binary.MultiplyHighUnsigned, dividend, multiplier);
  let is_too_wide = power - 64 >= 64 - divisor.leading_zeros();
  if !is_too_wide { return self.with_constant(Binary.ShiftRightUnsigned, high, power - 64); }
  // The multiplier has a 65th bit, so the dividend is added, in a way that cannot overflow.
  let difference = self.binary(Binary.Subtract, dividend, high);
  let half = self.with_constant(Binary.ShiftRightUnsigned, difference, 1);
  self.with_constant(Binary.ShiftRightUnsigned, self.binary(Binary.Add, half, high), power - 65)
}

fn Simplifier.signed_quotient(&mut self, dividend: Value, divisor: Int) -> Value {
  let ty = self.function.type_of(dividend);
  let sign = self.with_constant(Binary.ShiftRightSigned, dividend, ty.bits() - 1);
  if exact_logarithm(divisor) is Some(count) {
    let source = if count == 1 { dividend } else { sign };
    let bias = self.with_constant(Binary.ShiftRightUnsigned, source, ty.bits() - count);
    let biased = self.binary(Binary.Add, dividend, bias);
    return self.with_constant(Binary.ShiftRightSigned, biased, count);
  }
  // Each of these rounds down, which is one too few for a negative dividend.
  let floor = if ty == Type.I32 {
    let (multiplier, power) = reciprocal(divisor, 31, 0);
    let wide = self.unary(Unary.SignExtend, Type.I64, dividend);
    let product = self.with_constant(Binary.Multiply, wide, multiplier);
    self.unary(Unary.Truncate, ty, self.with_constant(Binary.ShiftRightSigned, product, power))
  } else {
    let (multiplier, power) = reciprocal(divisor, 63, 64);
    var high = self.with_constant(Binary.MultiplyHighSigned, dividend, multiplier);
    if multiplier < 0 { high = self.binary(Binary.Add, high, dividend); }
    self.with_constant(Binary.ShiftRightSigned, high, power - 64)
  };
  self.binary(Binary.Subtract, floor, sign)
}

/// Whether `dividend` is a multiple of `divisor`, which is above 2 and no power of two. Multiplying
/// by the inverse of its odd part takes exactly the multiples to the smallest numbers.
pub fn Simplifier.divides(&mut self, dividend: Value, divisor: Int, is_signed: Bool) -> Value {
  let ty = self.function.type_of(dividend);
  let twos = divisor.trailing_zeros();
  let odd = divisor >> twos;
  // Each of Newton's steps doubles the number of bits that are right.
  var inverse = odd;
  for _ in 0..5 { inverse *= 2 - odd * inverse; }
  let bias = if is_signed { ty.greatest() / odd & -1 << twos } else { 0 };
  let limit = if is_signed {
    2 * bias >> twos
  } else {
    (ty.mask() as UInt / divisor as UInt) as Int
  };
  let product = self.with_constant(Binary.Multiply, dividend, inverse);
  let biased = self.with_constant(Binary.Add, product, bias);
  let turned = self.with_constant(Binary.RotateLeft, biased, -twos);
  self.compare(Condition.BelowEqual, turned, self.constant(ty, limit))
}

/// Whether the last simplification, which expands divisions, can find anything that the earlier
/// ones did not.
pub fn has_late_work(work: &Workspace) -> Bool {
  if work.graph.has_loops { return true; }
  for instruction in work.function.values.items {
    if instruction.op is Op.Select
      || instruction.op is Op.Binary(operator) && operator.is_division()
    {
      return true;
    }
  }
  false
}

// Operations on constants, with the same results as the machine's.
module selfhost.opt.values.evaluate

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;

/// The type's bits, as a mask.
pub fn Type.mask(&self) -> Int { if self.bits() == 32 { 0xffffffff } else { -1 } }

pub fn Type.least(&self) -> Int { -1 << (self.bits() - 1) }

pub fn Type.greatest(&self) -> Int { ~self.least() }

pub fn shift_right_unsigned(bits: Int, count: Int) -> Int { (bits as UInt >> count as UInt) as Int }

pub fn is_below(left: Int, right: Int) -> Bool { (left as UInt) < right as UInt }

/// The `n` for which `bits` is 2 to the `n`.
pub fn exact_logarithm(bits: Int) -> Option[Int] {
  if bits.count_ones() == 1 { Some(bits.trailing_zeros()) } else { None }
}

fn to_float(bits: Int) -> Float64 { Float64.from_bits(bits as UInt) }

fn from_float(number: Float64) -> Int { number.to_bits() as Int }

/// `from` and `to` are the types of the operand and the result, which the caller wraps.
pub fn evaluate_unary(operator: Unary, from: Type, to: Type, bits: Int) -> Option[Int] {
  let unsigned = bits & from.mask();
  match operator {
    Unary.Negate => Some(-bits),
    Unary.Not => Some(~bits),
    Unary.CountOnes => Some(unsigned.count_ones()),
    Unary.LeadingZeros => Some(unsigned.leading_zeros() - (64 - from.bits())),
    Unary.TrailingZeros => Some(unsigned.trailing_zeros().min(from.bits())),
    Unary.SwapBytes => Some(bits.swap_bytes() >> (64 - from.bits())),
    Unary.FloatNegate => Some(bits ^ from.least()),
    Unary.FloatAbsolute => Some(bits & from.greatest()),
    Unary.SignExtend8 => Some(bits as Int8 as Int),
    Unary.SignExtend16 => Some(bits as Int16 as Int),
    Unary.SignExtend | Unary.Truncate | Unary.BitCast => Some(bits),
    Unary.ZeroExtend => Some(unsigned),
    Unary.IntegerToFloat if to == Type.F64 => Some(from_float(bits as Float64)),
    _ => None,
  }
}

/// The caller wraps the result. A division that would fault has none.
pub fn evaluate_binary(operator: Binary, ty: Type, left: Int, right: Int) -> Option[Int] {
  if operator.is_float() { return evaluate_float(operator, ty, left, right); }
  if operator.is_division() && (right == 0 || right == -1) { return None; }
  let count = right & (ty.bits() - 1);
  let unsigned_left = (left & ty.mask()) as UInt;
  let unsigned_right = (right & ty.mask()) as UInt;
  Some(match operator {
    Binary.Add => left + right,
    Binary.Subtract => left - right,
    Binary.Multiply => left * right,
    Binary.And => left & right,
    Binary.Or => left | right,
    Binary.Xor => left ^ right,
    Binary.ShiftLeft => left << count,
    Binary.ShiftRightSigned => left >> count,
    Binary.ShiftRightUnsigned => shift_right_unsigned(left & ty.mask(), count),
    Binary.RotateLeft => left << count | shift_right_unsigned(left & ty.mask(), ty.bits() - count),
    Binary.MultiplyHighSigned => left.multiply_high(right),
    Binary.MultiplyHighUnsigned => unsigned_left.multiply_high(unsigned_right) as Int,
    Binary.DivideSigned => left / right,
    Binary.RemainderSigned => left % right,
    Binary.DivideUnsigned => (unsigned_left / unsigned_right) as Int,
    _ => (unsigned_left % unsigned_right) as Int,
  })
}

/// Which NaN comes out is left to the machine.
fn evaluate_float(operator: Binary, ty: Type, left: Int, right: Int) -> Option[Int] {
  if ty != Type.F64 { return None; }
  let number = match operator {
    Binary.FloatAdd => to_float(left) + to_float(right),
    Binary.FloatSubtract => to_float(left) - to_float(right),
    Binary.FloatMultiply => to_float(left) * to_float(right),
    _ => to_float(left) / to_float(right),
  };
  if number.is_nan() { None } else { Some(from_float(number)) }
}

/// Sign extension keeps the unsigned order, so one function serves both integer types.
pub fn evaluate_condition(condition: Condition, left: Int, right: Int) -> Option[Bool] {
  match condition {
    Condition.Equal => Some(left == right),
    Condition.NotEqual => Some(left != right),
    Condition.Less => Some(left < right),
    Condition.LessEqual => Some(left <= right),
    Condition.Greater => Some(left > right),
    Condition.GreaterEqual => Some(left >= right),
    Condition.Below => Some(is_below(left, right)),
    Condition.BelowEqual => Some(!is_below(right, left)),
    Condition.Above => Some(is_below(right, left)),
    Condition.AboveEqual => Some(!is_below(left, right)),
    _ => None,
  }
}

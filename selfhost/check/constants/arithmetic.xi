// Operators and casts on values known at compile time, with the results that the machine gives.
module selfhost.check.constants.arithmetic

use selfhost.check.constants.evaluate.Evaluated;
use selfhost.check.constants.evaluate.Stop;
use selfhost.check.constants.evaluate.Value;
use selfhost.check.expressions.literals.constant_fits;
use selfhost.check.expressions.literals.round_to;
use selfhost.check.expressions.literals.wrap_to;
use selfhost.check.vocabulary.*;

/// Both operands have type `type_id`, but for the count of a shift.
pub fn apply_binary(
  operator: BinaryOperator,
  left: &Value,
  right: &Value,
  type_id: TypeId,
  span: Span,
) -> Evaluated {
  if left is Value.Float(a) && right is Value.Float(b) {
    return Ok(if operator.is_comparison() {
      compared(operator, a, b)
    } else {
      Value.Float(round_to(computed(operator, a, b), type_id))
    });
  }
  if left is Value.Integer(a) && right is Value.Integer(b) {
    if operator.is_comparison() {
      return Ok(if type_id == UINT {
        compared(operator, a as UInt, b as UInt)
      } else {
        compared(operator, a, b)
      });
    }
    if b == 0 && (operator == BinaryOperator.Divide || operator == BinaryOperator.Remainder) {
      return Err(Stop.Panic(span, "division by zero"));
    }
    let width = if type_id.is_integer() { type_id.bits() } else { 8 };
    let bits = if type_id == UINT {
      integer(operator, a as UInt, b as UInt, width) as Int
    } else {
      integer(operator, a, b, width)
    };
    return Ok(Value.Integer(wrap_to(bits, type_id)));
  }
  Err(Stop.Unsupported(span))
}

fn compared[T](operator: BinaryOperator, a: T, b: T) -> Value {
  Value.Integer(
    (match operator {
      BinaryOperator.Equal => a == b,
      BinaryOperator.NotEqual => a != b,
      BinaryOperator.Less => a < b,
      BinaryOperator.LessEqual => a <= b,
      BinaryOperator.Greater => a > b,
      _ => a >= b,
    }) as Int,
  )
}

fn computed[T](operator: BinaryOperator, a: T, b: T) -> T {
  match operator {
    BinaryOperator.Add => a + b,
    BinaryOperator.Subtract => a - b,
    BinaryOperator.Multiply => a * b,
    BinaryOperator.Divide => a / b,
    _ => a % b,
  }
}

fn integer[T](operator: BinaryOperator, a: T, b: T, width: Int) -> T {
  match operator {
    BinaryOperator.BitAnd => a & b,
    BinaryOperator.BitOr => a | b,
    BinaryOperator.BitXor => a ^ b,
    BinaryOperator.ShiftLeft => a << (b as Int & (width - 1)),
    BinaryOperator.ShiftRight => a >> (b as Int & (width - 1)),
    _ => computed(operator, a, b),
  }
}

pub fn apply_cast(
  value: &Value,
  from: TypeId,
  to: TypeId,
  is_checked: Bool,
  span: Span,
) -> Evaluated {
  let bits = match value {
    Value.Integer(bits) => bits,
    Value.Parts(variant, _) => variant as Int,
    Value.Float(number) if to.is_float() => return Ok(Value.Float(round_to(number, to))),
    Value.Float(number) if to.is_integer() => return Ok(Value.Integer(saturate(number, to))),
    _ => return Err(Stop.Unsupported(span)),
  };
  if to == FLOAT32 {
    return Ok(Value.Float(
      (if from == UINT { bits as UInt as Float32 } else { bits as Float32 }) as Float64,
    ));
  }
  if to == FLOAT64 {
    return Ok(Value.Float(if from == UINT { bits as UInt as Float64 } else { bits as Float64 }));
  }
  let converted = if to == CHAR { bits as Char as Int } else { wrap_to(bits, to) };
  if is_checked && (converted != bits || !constant_fits(bits, from, to)) {
    return Err(Stop.Panic(span, "the value does not fit the type it is converted to"));
  }
  Ok(Value.Integer(converted))
}

fn saturate(number: Float64, to: TypeId) -> Int {
  if to == UINT { return number as UInt as Int; }
  if to == INT { return number as Int; }
  let high = (1 << (to.bits() - to.is_signed() as Int)) - 1;
  (number as Int).min(high).max(if to.is_signed() { -high - 1 } else { 0 })
}

pub fn apply_intrinsic(
  which: Intrinsic,
  operand: &Value,
  type_id: TypeId,
  span: Span,
) -> Evaluated {
  if operand is Value.Float(number) && which == Intrinsic.SquareRoot {
    return Ok(Value.Float(round_to(number.sqrt(), type_id)));
  }
  if !type_id.is_integer() { return Err(Stop.Unsupported(span)); }
  let spare = 64 - type_id.bits();
  let bits = (operand.integer() as UInt << spare) >> spare;
  Ok(Value.Integer(match which {
    Intrinsic.CountOnes => bits.count_ones(),
    Intrinsic.LeadingZeros => bits.leading_zeros() - spare,
    Intrinsic.TrailingZeros => bits.trailing_zeros().min(type_id.bits()),
    _ => return Err(Stop.Unsupported(span)),
  }))
}

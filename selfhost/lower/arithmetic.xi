// Operators on scalars: wrapping at each width, shifts, division, and overflow checks.
module selfhost.lower.arithmetic

use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.UnaryOperator;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.layout.format_of;
use selfhost.lower.locations.Parts;
use selfhost.types.hooks.Hook;
use selfhost.types.types.BOOL;
use selfhost.types.types.FLOAT64;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// Restores the rule that a narrow integer is extended by its own signedness.
pub fn Emitter.normalise(&mut self, value: Value, format: Format) -> Value {
  match format {
    Format.I8 => self.builder.unary(Unary.SignExtend8, Machine.I32, value),
    Format.I16 => self.builder.unary(Unary.SignExtend16, Machine.I32, value),
    Format.U8 => self.builder.binary_constant(Binary.And, value, 0xFF),
    Format.U16 => self.builder.binary_constant(Binary.And, value, 0xFFFF),
    _ => value,
  }
}

/// The bytes that `count` items of `size` take up.
pub fn Emitter.scale(&mut self, count: Value, size: Int) -> Value {
  if size == 1 { count } else { self.builder.binary_constant(Binary.Multiply, count, size) }
}

pub fn Emitter.unary(&mut self, operator: UnaryOperator, id: TypeId, operand: Parts) -> Parts {
  if id.is_wide() { return self.wide_unary(operator, id, operand); }
  let value = operand.first();
  let format = format_of(id);
  if id == BOOL { return Parts.one(self.builder.binary_constant(Binary.Xor, value, 1)); }
  if id.is_float() { return Parts.one(self.builder.unary(Unary.FloatNegate, format.ty(), value)); }
  if operator == UnaryOperator.Negate { return Parts.one(self.negate(id, value)); }
  Parts.one(self.normalise(self.builder.unary(Unary.Not, format.ty(), value), format))
}

fn Emitter.negate(&mut self, id: TypeId, value: Value) -> Value {
  let format = format_of(id);
  if self.checks_overflow {
    return self.wrapping(Binary.Subtract, id, self.builder.constant(format.ty(), 0), value);
  }
  self.normalise(self.builder.unary(Unary.Negate, format.ty(), value), format)
}

/// `id` is the type of the left operand.
pub fn Emitter.binary(
  &mut self,
  operator: BinaryOperator,
  id: TypeId,
  left: Parts,
  right: Parts,
) -> Parts {
  if id.is_wide() { return self.wide_binary(operator, id, left, right); }
  let first = left.first();
  let second = right.first();
  let value = if operator.is_comparison() {
    self.builder.compare(condition_of(operator, id), first, second)
  } elif id.is_float() {
    self.float_binary(operator, id, first, second)
  } elif self.types.kind(id) is Type.Pointer(target, _) {
    let step = if operator == BinaryOperator.Add { Binary.Add } else { Binary.Subtract };
    self.builder.binary(step, first, self.scale(second, self.size_of(target)))
  } else {
    self.integer_binary(operator, id, first, second)
  };
  Parts.one(value)
}

pub fn condition_of(operator: BinaryOperator, id: TypeId) -> Condition {
  let (float, signed, unsigned) = match operator {
    BinaryOperator.Equal => (Condition.FloatEqual, Condition.Equal, Condition.Equal),
    BinaryOperator.NotEqual => (Condition.FloatNotEqual, Condition.NotEqual, Condition.NotEqual),
    BinaryOperator.Less => (Condition.FloatLess, Condition.Less, Condition.Below),
    BinaryOperator.LessEqual =>
      (Condition.FloatLessEqual, Condition.LessEqual, Condition.BelowEqual),
    BinaryOperator.Greater => (Condition.FloatGreater, Condition.Greater, Condition.Above),
    _ => (Condition.FloatGreaterEqual, Condition.GreaterEqual, Condition.AboveEqual),
  };
  if id.is_float() { float } elif id.is_signed() { signed } else { unsigned }
}

fn Emitter.float_binary(
  &mut self,
  operator: BinaryOperator,
  id: TypeId,
  left: Value,
  right: Value,
) -> Value {
  match operator {
    BinaryOperator.Add => self.builder.binary(Binary.FloatAdd, left, right),
    BinaryOperator.Subtract => self.builder.binary(Binary.FloatSubtract, left, right),
    BinaryOperator.Multiply => self.builder.binary(Binary.FloatMultiply, left, right),
    BinaryOperator.Divide => self.builder.binary(Binary.FloatDivide, left, right),
    _ => self.float_remainder(id, left, right),
  }
}

/// A remainder is exact, so C's `fmod` serves both float types.
fn Emitter.float_remainder(&mut self, id: TypeId, left: Value, right: Value) -> Value {
  var signature = Signature.new(Convention.C);
  signature.parameters = [Parameter.plain(Format.F64), Parameter.plain(Format.F64)];
  signature.results = [Format.F64];
  let dividend = self.convert(Parts.one(left), id, FLOAT64).first();
  let divisor = self.convert(Parts.one(right), id, FLOAT64).first();
  let callee = self.builder.symbol_address(self.plan.float_remainder);
  let outputs = self.builder.call_c(callee, &signature, [dividend, divisor]);
  self.convert(Parts.one(outputs.at(0)), FLOAT64, id).first()
}

fn Emitter.integer_binary(
  &mut self,
  operator: BinaryOperator,
  id: TypeId,
  left: Value,
  right: Value,
) -> Value {
  match operator {
    BinaryOperator.Add => self.wrapping(Binary.Add, id, left, right),
    BinaryOperator.Subtract => self.wrapping(Binary.Subtract, id, left, right),
    BinaryOperator.Multiply => self.wrapping(Binary.Multiply, id, left, right),
    BinaryOperator.BitAnd => self.builder.binary(Binary.And, left, right),
    BinaryOperator.BitOr => self.builder.binary(Binary.Or, left, right),
    BinaryOperator.BitXor => self.builder.binary(Binary.Xor, left, right),
    BinaryOperator.ShiftLeft => self.shift(Binary.ShiftLeft, id, left, right),
    BinaryOperator.ShiftRight => self.shift(right_shift_of(id), id, left, right),
    _ => self.divide(operator == BinaryOperator.Remainder, id, left, right),
  }
}

pub fn right_shift_of(id: TypeId) -> Binary {
  if id.is_signed() { Binary.ShiftRightSigned } else { Binary.ShiftRightUnsigned }
}

fn Emitter.wrapping(&mut self, operator: Binary, id: TypeId, left: Value, right: Value) -> Value {
  let format = format_of(id);
  let exact = self.builder.binary(operator, left, right);
  let wrapped = self.normalise(exact, format);
  if self.checks_overflow {
    let overflows = if format.size() < 4 {
      self.builder.compare(Condition.NotEqual, exact, wrapped)
    } else {
      self.overflows(overflow_of(operator, id.is_signed()), left, right)
    };
    self.panic_if(overflows, Hook.PanicOverflow, []);
  }
  wrapped
}

pub fn Emitter.overflows(&mut self, operator: Overflow, left: Value, right: Value) -> Value {
  self.builder.emit(Op.Overflows(operator), Machine.I32, left, right, NO_VALUE)
}

fn overflow_of(operator: Binary, is_signed: Bool) -> Overflow {
  match operator {
    Binary.Add => if is_signed { Overflow.AddSigned } else { Overflow.AddUnsigned },
    Binary.Subtract => if is_signed { Overflow.SubtractSigned } else { Overflow.SubtractUnsigned },
    _ => if is_signed { Overflow.MultiplySigned } else { Overflow.MultiplyUnsigned },
  }
}

/// The machine takes a count modulo 32 or 64 by itself.
pub fn Emitter.shift(&mut self, operator: Binary, id: TypeId, value: Value, count: Value) -> Value {
  let format = format_of(id);
  if format.size() >= 4 { return self.builder.binary(operator, value, count); }
  let reduced = self.builder.binary_constant(Binary.And, count, format.size() * 8 - 1);
  self.normalise(self.builder.binary(operator, value, reduced), format)
}

fn Emitter.divide(&mut self, is_remainder: Bool, id: TypeId, left: Value, right: Value) -> Value {
  let operator = if id.is_signed() {
    if is_remainder { Binary.RemainderSigned } else { Binary.DivideSigned }
  } else {
    if is_remainder { Binary.RemainderUnsigned } else { Binary.DivideUnsigned }
  };
  if self.builder.function.as_constant(right) is Some(divisor) && divisor != 0 && divisor != -1 {
    return self.builder.binary(operator, left, right);
  }
  if !id.is_signed() {
    self.panic_if(self.test(Condition.Equal, right, 0), Hook.PanicDivision, []);
    return self.builder.binary(operator, left, right);
  }
  // One test sends both divisors that the machine can refuse, 0 and -1, off the usual path.
  let ty = self.builder.type_of(left);
  let answer = self.builder.variable(ty);
  let successor = self.builder.binary_constant(Binary.Add, right, 1);
  let choice = self.start_choice(self.test(Condition.Above, successor, 1));
  self.builder.set(answer, self.builder.binary(operator, left, right));
  self.otherwise(choice);
  self.builder.mark_cold();
  self.panic_if(self.test(Condition.Equal, right, 0), Hook.PanicDivision, []);
  let special = if is_remainder { self.builder.constant(ty, 0) } else { self.negate(id, left) };
  self.builder.set(answer, special);
  self.rejoin(choice.end);
  self.builder.get(answer)
}

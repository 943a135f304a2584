// Algebra on integers. Each rule gives a simpler value for an operation, or `NO_VALUE`.
//
// The canonical forms are: a constant on the right; `add` of a negative and never `subtract` of a
// constant; shifts for powers of two; and the unsigned operation where the sign is known.
module selfhost.opt.values.fold

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.evaluate.evaluate_unary;
use selfhost.opt.values.evaluate.exact_logarithm;
use selfhost.opt.values.evaluate.shift_right_unsigned;
use selfhost.opt.values.simplify.Simplifier;

pub fn Simplifier.fold(&mut self, instruction: Instruction) -> Value {
  let first = instruction.first;
  let second = instruction.second;
  match instruction.op {
    Op.Binary(operator) => {
      let folded = self.fold_binary(operator, instruction.ty, first, second);
      let is_due = folded == NO_VALUE && operator.is_division() && self.is_last;
      if is_due { self.expand_division(operator, instruction) } else { folded }
    }
    Op.Compare(condition) => self.fold_compare(condition, first, second),
    Op.Unary(operator) => self.fold_unary(operator, instruction.ty, first),
    Op.Select => self.fold_select(first, second, instruction.third),
    Op.Overflows(operator) => self.fold_overflow(operator, first, second),
    _ => NO_VALUE,
  }
}

/// The operands of `value`, if it is `operator` with a constant on the right.
pub fn Simplifier.as_applied(&self, operator: Binary, value: Value) -> Option[(Value, Int)] {
  let instruction = &self.function.values[value];
  if instruction.op is Op.Binary(actual)
    && actual == operator
    && self.function.as_constant(instruction.second) is Some(bits)
  {
    return Some((instruction.first, bits));
  }
  None
}

fn Simplifier.fold_unary(&mut self, operator: Unary, ty: Type, operand: Value) -> Value {
  let inner = self.function.values[operand];
  if inner.op is Op.Constant(bits) && evaluate_unary(operator, inner.ty, ty, bits) is Some(folded) {
    return self.constant(ty, folded);
  }
  match (operator, inner.op) {
    (Unary.Truncate | Unary.BitCast, Op.Undefined) => {
      self.make(Op.Undefined, ty, NO_VALUE, NO_VALUE, NO_VALUE)
    }
    (Unary.ZeroExtend, Op.Undefined) => self.constant(ty, 0),
    (Unary.Negate, Op.Unary(Unary.Negate)) | (Unary.Not, Op.Unary(Unary.Not))
    | (Unary.BitCast, Op.Unary(Unary.BitCast)) | (Unary.FloatNegate, Op.Unary(Unary.FloatNegate))
    | (Unary.Truncate, Op.Unary(Unary.SignExtend | Unary.ZeroExtend)) => inner.first,
    (Unary.BitCast, Op.Binary(Binary.And)) if ty.is_float() => self.fold_absolute(ty, operand),
    (Unary.ZeroExtend, Op.Unary(Unary.Truncate)) => {
      self.with_constant(Binary.And, inner.first, 0xffffffff)
    }
    (Unary.Truncate, Op.Binary(_)) => {
      let needed = self.demand(operand, 0xffffffff);
      if needed == operand { NO_VALUE } else { self.unary(operator, ty, needed) }
    }
    (Unary.SignExtend, _) if self.is_non_negative(operand) => {
      self.unary(Unary.ZeroExtend, ty, operand)
    }
    (Unary.SignExtend8, _) => self.fold_narrowing(operator, operand, Format.I8),
    (Unary.SignExtend16, _) => self.fold_narrowing(operator, operand, Format.I16),
    _ => NO_VALUE,
  }
}

/// Clears the sign of a float without moving it to an integer register.
fn Simplifier.fold_absolute(&mut self, ty: Type, masked: Value) -> Value {
  if self.as_applied(Binary.And, masked) is Some((bits, mask))
    && mask == ty.greatest()
    && self.function.values[bits].op is Op.Unary(Unary.BitCast)
  {
    return self.unary(Unary.FloatAbsolute, ty, self.function.values[bits].first);
  }
  NO_VALUE
}

fn Simplifier.fold_narrowing(&mut self, operator: Unary, operand: Value, format: Format) -> Value {
  let bits = format.size() * 8;
  let op = self.function.values[operand].op;
  let is_extended = op == Op.Unary(operator) || op is Op.Load(access) && access.format == format;
  if is_extended || self.ones(operand) >> (bits - 1) == 0 { return operand; }
  let needed = self.demand(operand, (1 << bits) - 1);
  if needed == operand { NO_VALUE } else { self.unary(operator, Type.I32, needed) }
}

/// A value that agrees with `value` in the bits of `mask`, and may be simpler.
pub fn Simplifier.demand(&self, value: Value, mask: Int) -> Value {
  let inner = &self.function.values[value];
  match inner.op {
    Op.Binary(Binary.Or | Binary.Xor) => {
      if self.ones(inner.first) & mask == 0 { return self.demand(inner.second, mask); }
      if self.ones(inner.second) & mask == 0 { return inner.first; }
    }
    Op.Binary(Binary.And) => {
      if self.function.as_constant(inner.second) is Some(bits) && mask & ~bits == 0 {
        return inner.first;
      }
    }
    // A remainder differs from its dividend by a multiple of the divisor.
    Op.Binary(Binary.RemainderSigned) => {
      let divisor = self.function.as_constant(inner.second).unwrap_or(0);
      if divisor > 0 && mask >> divisor.trailing_zeros() == 0 { return inner.first; }
    }
    Op.Unary(Unary.SignExtend8) if mask >> 8 == 0 => return inner.first,
    Op.Unary(Unary.SignExtend16) if mask >> 16 == 0 => return inner.first,
    _ => {}
  }
  value
}

fn Simplifier.fold_binary(
  &mut self,
  operator: Binary,
  ty: Type,
  left: Value,
  right: Value,
) -> Value {
  let left_op = self.function.values[left].op;
  if self.function.as_constant(right) is Some(bits) {
    if left_op is Op.Constant(left_bits) {
      let folded = evaluate_binary(operator, ty, left_bits, bits);
      return if folded is Some(result) { self.constant(ty, result) } else { NO_VALUE };
    }
    if operator.is_float() { return self.fold_float(operator, ty, left, bits); }
    if left_op is Op.Undefined && (operator.is_shift() || operator is Binary.And) {
      return self.constant(ty, 0);
    }
    return self.fold_with_constant(operator, ty, left, bits);
  }
  if left_op is Op.Constant(left_bits) {
    if operator.is_commutative() { return self.binary(operator, right, left); }
    if left_bits == 0 && operator is Binary.Subtract { return self.unary(Unary.Negate, ty, right); }
  }
  if operator is Binary.Add | Binary.Or && self.ones(left) & self.ones(right) == 0 {
    let merged = self.merge_loads(ty, left, right);
    if merged != NO_VALUE { return merged; }
  }
  match operator {
    Binary.Add => self.fold_add(left, right),
    Binary.Subtract => self.fold_subtract(ty, left, right),
    Binary.And if left == right => left,
    Binary.Xor if left == right => self.constant(ty, 0),
    Binary.Or => self.fold_or(ty, left, right),
    _ if operator.is_shift() => {
      let count = self.demand(right, ty.bits() - 1);
      if count != right { return self.binary(operator, left, count); }
      self.fold_signed(operator, left, right)
    }
    _ => self.fold_signed(operator, left, right),
  }
}

fn Simplifier.fold_signed(&mut self, operator: Binary, left: Value, right: Value) -> Value {
  if !self.is_non_negative(left) { return NO_VALUE; }
  match operator {
    Binary.ShiftRightSigned => self.binary(Binary.ShiftRightUnsigned, left, right),
    Binary.DivideSigned if self.is_non_negative(right) => {
      self.binary(Binary.DivideUnsigned, left, right)
    }
    Binary.RemainderSigned if self.is_non_negative(right) => {
      self.binary(Binary.RemainderUnsigned, left, right)
    }
    _ => NO_VALUE,
  }
}

/// Dividing by a power of two gives exactly what multiplying by its reciprocal does.
fn Simplifier.fold_float(&mut self, operator: Binary, ty: Type, left: Value, bits: Int) -> Value {
  let exponent = bits >> 52;
  let is_power = ty == Type.F64 && bits << 12 == 0 && exponent > 0 && exponent < 2046;
  if !is_power || operator != Binary.FloatDivide { return NO_VALUE; }
  self.with_constant(Binary.FloatMultiply, left, (2046 - exponent) << 52)
}

fn Simplifier.fold_add(&mut self, left: Value, right: Value) -> Value {
  let augend = self.function.values[left];
  let addend = self.function.values[right];
  if addend.op is Op.Unary(Unary.Negate) {
    return self.binary(Binary.Subtract, left, addend.first);
  }
  if augend.op is Op.Binary(Binary.Subtract) && augend.second == right { return augend.first; }
  if addend.op is Op.Binary(Binary.Subtract) && addend.second == left { return addend.first; }
  NO_VALUE
}

fn Simplifier.fold_subtract(&mut self, ty: Type, left: Value, right: Value) -> Value {
  let (left_base, left_offset) = self.function.split_sum(left);
  let (right_base, right_offset) = self.function.split_sum(right);
  if left_base == right_base { return self.constant(ty, left_offset - right_offset); }
  let minuend = self.function.values[left];
  if minuend.op is Op.Binary(Binary.Add) {
    if minuend.first == right { return minuend.second; }
    if minuend.second == right { return minuend.first; }
  }
  NO_VALUE
}

fn Simplifier.fold_or(&mut self, ty: Type, left: Value, right: Value) -> Value {
  if left == right { return left; }
  if self.as_applied(Binary.And, left) is Some((whole, low))
    && self.as_applied(Binary.And, right) is Some((other, high))
    && whole == other
  {
    return self.with_constant(Binary.And, whole, low | high);
  }
  let rotated = self.as_rotation(ty, left, right);
  if rotated != NO_VALUE { rotated } else { self.as_rotation(ty, right, left) }
}

/// `x << n | x >> (bits - n)`.
fn Simplifier.as_rotation(&mut self, ty: Type, high: Value, low: Value) -> Value {
  let up = self.function.values[high];
  let down = self.function.values[low];
  let are_shifts =
    up.op is Op.Binary(Binary.ShiftLeft) && down.op is Op.Binary(Binary.ShiftRightUnsigned);
  if !are_shifts || up.first != down.first { return NO_VALUE; }
  let are_opposite = self.is_complement(ty, up.second, down.second)
    || self.is_complement(ty, down.second, up.second);
  if are_opposite { self.binary(Binary.RotateLeft, up.first, up.second) } else { NO_VALUE }
}

/// Whether the two shift counts add up to the type's width.
fn Simplifier.is_complement(&self, ty: Type, count: Value, other: Value) -> Bool {
  let rest = &self.function.values[other];
  match (self.function.as_constant(count), rest.op) {
    (Some(bits), Op.Constant(other_bits)) => bits + other_bits == ty.bits(),
    (_, Op.Binary(Binary.Subtract)) => {
      rest.second == count && self.function.as_constant(rest.first) == Some(ty.bits())
    }
    _ => false,
  }
}

fn Simplifier.fold_with_constant(
  &mut self,
  operator: Binary,
  ty: Type,
  left: Value,
  bits: Int,
) -> Value {
  if operator.is_shift() { return self.fold_shift(operator, ty, left, bits); }
  if operator.is_division() { return self.fold_division(operator, ty, left, bits); }
  match (operator, bits) {
    (Binary.Add | Binary.Or | Binary.Xor, 0) | (Binary.Multiply, 1) => return left,
    (Binary.Multiply, 0) | (Binary.Or, -1) => return self.constant(ty, bits),
    (Binary.Multiply, -1) => return self.unary(Unary.Negate, ty, left),
    (Binary.Xor, -1) => return self.unary(Unary.Not, ty, left),
    (Binary.Subtract, _) => return self.with_constant(Binary.Add, left, -bits),
    (Binary.MultiplyHighSigned | Binary.MultiplyHighUnsigned, _) => return NO_VALUE,
    _ => {}
  }
  // What is left is associative.
  if self.as_applied(operator, left) is Some((inner, inner_bits)) {
    let combined = evaluate_binary(operator, ty, inner_bits, bits).unwrap();
    return self.with_constant(operator, inner, combined);
  }
  match operator {
    Binary.Multiply => {
      if exact_logarithm(bits & ty.mask()) is Some(count) {
        return self.with_constant(Binary.ShiftLeft, left, count);
      }
      // An address can scale by 2, 4 or 8, and the odd factor then takes one cycle.
      let twos = bits.trailing_zeros();
      if self.is_last && twos is 1..=3 && (bits >> twos) is 3 | 5 | 9 {
        let odd = self.with_constant(operator, left, bits >> twos);
        return self.with_constant(Binary.ShiftLeft, odd, twos);
      }
    }
    Binary.And => {
      if self.ones(left) & ~bits == 0 { return left; }
      let needed = self.demand(left, bits & ty.mask());
      if needed != left { return self.with_constant(operator, needed, bits); }
      if bits > 0 && bits & (bits + 1) == 0 { return self.fold_low_bits(left, bits); }
    }
    Binary.Xor if bits == 1 => {
      let test = self.function.values[left];
      if test.op is Op.Compare(condition) && !condition.is_float() {
        return self.compare(condition.negated(), test.first, test.second);
      }
    }
    _ => {}
  }
  NO_VALUE
}

/// The low bits of a sum or product depend only on those of its operands, so a chain of them needs
/// one mask, at its end.
fn Simplifier.fold_low_bits(&mut self, value: Value, mask: Int) -> Value {
  let inner = self.function.values[value];
  if inner.op is Op.Binary(operator) && operator is Binary.Add | Binary.Subtract | Binary.Multiply {
    let (first, second) = (self.demand(inner.first, mask), self.demand(inner.second, mask));
    if (first, second) != (inner.first, inner.second) {
      return self.with_constant(Binary.And, self.binary(operator, first, second), mask);
    }
  }
  NO_VALUE
}

fn Simplifier.fold_shift(&mut self, operator: Binary, ty: Type, left: Value, bits: Int) -> Value {
  let count = bits & (ty.bits() - 1);
  if count == 0 { return left; }
  if count != bits { return self.with_constant(operator, left, count); }
  if self.as_applied(operator, left) is Some((inner, earlier)) && earlier + count < ty.bits() {
    return self.with_constant(operator, inner, earlier + count);
  }
  match operator {
    Binary.ShiftRightSigned if self.is_non_negative(left) => {
      self.with_constant(Binary.ShiftRightUnsigned, left, count)
    }
    Binary.ShiftRightUnsigned => {
      if self.as_applied(Binary.ShiftLeft, left) is Some((inner, earlier)) && earlier == count {
        return self.with_constant(Binary.And, inner, shift_right_unsigned(ty.mask(), count));
      }
      let needed = self.demand(left, ty.mask() << count & ty.mask());
      if needed == left { NO_VALUE } else { self.with_constant(operator, needed, count) }
    }
    Binary.ShiftLeft => {
      if self.as_applied(Binary.ShiftRightUnsigned, left) is Some((inner, earlier))
        && earlier == count
      {
        return self.with_constant(Binary.And, inner, -1 << count);
      }
      NO_VALUE
    }
    _ => NO_VALUE,
  }
}

fn Simplifier.fold_division(
  &mut self,
  operator: Binary,
  ty: Type,
  left: Value,
  bits: Int,
) -> Value {
  let is_quotient = operator is Binary.DivideSigned | Binary.DivideUnsigned;
  if bits == 1 { return if is_quotient { left } else { self.constant(ty, 0) }; }
  if operator is Binary.DivideSigned | Binary.RemainderSigned {
    let unsigned = self.fold_signed(operator, left, self.constant(ty, bits));
    if unsigned != NO_VALUE { return unsigned; }
    // After a test that it divides evenly, there is nothing to round.
    if is_quotient && bits > 0 && exact_logarithm(bits) is Some(count) {
      let rest = self.with_constant(Binary.And, left, bits - 1);
      if self.function.as_constant(rest) == Some(0) {
        return self.with_constant(Binary.ShiftRightSigned, left, count);
      }
    }
  } elif exact_logarithm(bits & ty.mask()) is Some(count) {
    if is_quotient { return self.with_constant(Binary.ShiftRightUnsigned, left, count); }
    return self.with_constant(Binary.And, left, bits - 1);
  }
  NO_VALUE
}

// Algebra on comparisons and selections. Each rule gives a simpler value, or `NO_VALUE`.
module selfhost.opt.values.fold_tests

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.evaluate_condition;
use selfhost.opt.values.simplify.Simplifier;

fn Simplifier.truth(&mut self, is_true: Bool) -> Value { self.constant(Type.I32, is_true as Int) }

pub fn Simplifier.fold_compare(
  &mut self,
  condition: Condition,
  left: Value,
  right: Value,
) -> Value {
  if condition.is_float() { return NO_VALUE; }
  if left == right { return self.truth(evaluate_condition(condition, 0, 0).unwrap()); }
  match (self.function.as_constant(left), self.function.as_constant(right)) {
    (Some(a), Some(b)) => self.truth(evaluate_condition(condition, a, b).unwrap()),
    (Some(_), None) => self.compare(condition.swapped(), right, left),
    (None, Some(bits)) => self.fold_compare_constant(condition, left, bits),
    (None, None) => {
      let a = self.function.values[left];
      let b = self.function.values[right];
      if a.op is Op.Unary(Unary.SignExtend) && b.op is Op.Unary(Unary.SignExtend) {
        return self.compare(condition, a.first, b.first);
      }
      NO_VALUE
    }
  }
}

fn Simplifier.fold_compare_constant(
  &mut self,
  condition: Condition,
  left: Value,
  bits: Int,
) -> Value {
  if self.decide_by_bits(condition, left, bits) is Some(answer) { return self.truth(answer); }
  if as_three_way(&self.function, left) is Some(less) {
    return self.fold_three_way(condition, less, bits);
  }
  let inner = self.function.values[left];
  let is_equality = condition is Condition.Equal | Condition.NotEqual;
  if is_equality && inner.ty == Type.I32 && self.ones(left) == 1 {
    let is_same = (condition is Condition.Equal) == (bits == 1);
    return if is_same { left } else { self.with_constant(Binary.Xor, left, 1) };
  }
  if is_equality && bits.count_ones() == 1 && self.ones(left) == bits {
    return self.compare(condition.negated(), left, self.constant(inner.ty, 0));
  }
  match inner.op {
    Op.SlotAddress(_) | Op.SymbolAddress(_) if is_equality && bits == 0 => {
      self.truth(condition is Condition.NotEqual)
    }
    Op.Unary(Unary.ZeroExtend) if is_equality => {
      self.compare(condition, inner.first, self.constant(Type.I32, bits))
    }
    Op.Unary(Unary.SignExtend) if bits == Type.I32.wrap(bits) => {
      self.compare(condition, inner.first, self.constant(Type.I32, bits))
    }
    Op.Binary(Binary.Subtract | Binary.Xor) if is_equality && bits == 0 => {
      self.compare(condition, inner.first, inner.second)
    }
    Op.Binary(Binary.RemainderSigned | Binary.RemainderUnsigned) if is_equality && bits == 0 => {
      self.fold_divisibility(condition, inner)
    }
    Op.Select => {
      match (self.function.as_constant(inner.second), self.function.as_constant(inner.third)) {
        (Some(a), Some(b)) => {
          let if_true = self.truth(evaluate_condition(condition, a, bits).unwrap());
          let if_false = self.truth(evaluate_condition(condition, b, bits).unwrap());
          self.make(Op.Select, Type.I32, inner.first, if_true, if_false)
        }
        _ => NO_VALUE,
      }
    }
    _ => NO_VALUE,
  }
}

/// The value that must equal a constant if `test` gives `answer`, and that constant.
pub fn Function.equality_if(&self, test: Value, answer: Bool) -> Option[(Value, Int)] {
  let compare = &self.values[test];
  let equality = if answer { Condition.Equal } else { Condition.NotEqual };
  if compare.op is Op.Compare(condition) && condition == equality {
    return Some((compare.first, self.as_constant(compare.second)?));
  }
  None
}

/// The comparison `a < b`, if `value` is `(a > b) - (a < b)`.
pub fn as_three_way(function: &Function, value: Value) -> Option[Value] {
  let difference = &function.values[value];
  if !(difference.op is Op.Binary(Binary.Subtract)) { return None; }
  let (up, down) = (&function.values[difference.first], &function.values[difference.second]);
  if !(up.op is Op.Unary(Unary.ZeroExtend)) || up.op != down.op { return None; }
  let (greater, less) = (&function.values[up.first], &function.values[down.first]);
  let are_opposite = less.op is Op.Compare(condition)
    && condition is Condition.Less | Condition.Below | Condition.FloatLess
    && greater.op == Op.Compare(condition.swapped())
    && (greater.first, greater.second) == (less.first, less.second);
  if are_opposite { Some(down.first) } else { None }
}

fn Simplifier.fold_three_way(&mut self, condition: Condition, less: Value, bits: Int) -> Value {
  let test = self.function.values[less];
  let if_equal = evaluate_condition(condition, 0, bits).unwrap();
  let order = if test.op is Op.Compare(order) { order } else { unreachable() };
  // Which of the two unequal cases give the other answer.
  let unlike = match (
    evaluate_condition(condition, -1, bits) != Some(if_equal),
    evaluate_condition(condition, 1, bits) != Some(if_equal),
  ) {
    (false, false) => self.truth(false),
    (true, false) => less,
    (false, true) => self.compare(order.swapped(), test.first, test.second),
    _ if order.is_float() => return NO_VALUE,
    _ => self.compare(Condition.NotEqual, test.first, test.second),
  };
  self.with_constant(Binary.Xor, unlike, if_equal as Int)
}

fn Simplifier.fold_divisibility(&mut self, condition: Condition, remainder: Instruction) -> Value {
  let divisor = self.function.as_constant(remainder.second).unwrap_or(0);
  if divisor < 2 { return NO_VALUE; }
  if divisor.count_ones() == 1 {
    let low_bits = self.with_constant(Binary.And, remainder.first, divisor - 1);
    return self.compare(condition, low_bits, self.constant(remainder.ty, 0));
  }
  let is_signed = remainder.op is Op.Binary(Binary.RemainderSigned);
  let divides = self.divides(remainder.first, divisor, is_signed);
  self.with_constant(Binary.Xor, divides, (condition is Condition.NotEqual) as Int)
}

/// A value lies between zero and its possible ones, so an order that holds of both ends is known.
fn Simplifier.decide_by_bits(&self, condition: Condition, left: Value, bits: Int) -> Option[Bool] {
  let ty = self.function.type_of(left);
  let ones = self.ones(left);
  if condition is Condition.Equal | Condition.NotEqual {
    return if bits & ty.mask() & ~ones != 0 { Some(condition is Condition.NotEqual) } else { None };
  }
  if !condition.is_unsigned() && !self.is_non_negative(left) { return None; }
  let answer = evaluate_condition(condition, 0, bits);
  if answer == evaluate_condition(condition, ty.wrap(ones), bits) { answer } else { None }
}

pub fn Condition.is_unsigned(&self) -> Bool {
  *self is Condition.Below | Condition.BelowEqual | Condition.Above | Condition.AboveEqual
}

pub fn Simplifier.fold_select(
  &mut self,
  condition: Value,
  if_true: Value,
  if_false: Value,
) -> Value {
  if self.function.as_constant(condition) is Some(bits) {
    return if bits != 0 { if_true } else { if_false };
  }
  let ty = self.function.type_of(if_true);
  if self.as_applied(Binary.Xor, condition) is Some((opposite, 1)) {
    return self.make(Op.Select, ty, opposite, if_false, if_true);
  }
  match (self.function.values[if_true].op, self.function.values[if_false].op) {
    _ if if_true == if_false => if_true,
    (_, Op.Undefined) => if_true,
    (Op.Undefined, _) => if_false,
    (Op.Constant(1), Op.Constant(0)) if ty.is_integer() => self.widen(ty, condition),
    (Op.Constant(0), Op.Constant(1)) if ty.is_integer() => {
      self.widen(ty, self.with_constant(Binary.Xor, condition, 1))
    }
    // Counting: `if c { n + 1 } else { n }`.
    (Op.Binary(Binary.Add), _) if self.function.split_sum(if_true) == (if_false, 1) => {
      self.binary(Binary.Add, if_false, self.widen(ty, condition))
    }
    _ => NO_VALUE,
  }
}

fn Simplifier.widen(&mut self, ty: Type, flag: Value) -> Value {
  if ty == Type.I32 { flag } else { self.unary(Unary.ZeroExtend, ty, flag) }
}

pub fn Simplifier.fold_overflow(&mut self, operator: Overflow, left: Value, right: Value) -> Value {
  let bits = self.function.type_of(left).bits();
  let left_width = 64 - self.ones(left).leading_zeros();
  let right_width = 64 - self.ones(right).leading_zeros();
  let fits = match operator {
    Overflow.AddSigned | Overflow.AddUnsigned | Overflow.SubtractSigned => {
      left_width.max(right_width) + 1 < bits
    }
    Overflow.MultiplySigned | Overflow.MultiplyUnsigned => {
      left_width + right_width < bits || left_width.min(right_width) <= 1
    }
    Overflow.SubtractUnsigned => right_width == 0,
  };
  if fits { self.truth(false) } else { NO_VALUE }
}

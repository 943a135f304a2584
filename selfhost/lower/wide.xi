// 128-bit integers, as a low and a high word. Division is left to the runtime.
module selfhost.lower.wide

use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.UnaryOperator;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.lower.arithmetic.condition_of;
use selfhost.lower.arithmetic.right_shift_of;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.locations.Parts;
use selfhost.types.hooks.Hook;
use selfhost.types.types.INT128;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT;

pub fn Emitter.wide_unary(&mut self, operator: UnaryOperator, id: TypeId, operand: Parts) -> Parts {
  if operator == UnaryOperator.Not {
    return self.wide_bitwise(Binary.Xor, operand, Parts.two(self.word(-1), self.word(-1)));
  }
  self.wide_sum(Binary.Subtract, id, Parts.two(self.word(0), self.word(0)), operand)
}

pub fn Emitter.wide_binary(
  &mut self,
  operator: BinaryOperator,
  id: TypeId,
  left: Parts,
  right: Parts,
) -> Parts {
  match operator {
    BinaryOperator.Add => self.wide_sum(Binary.Add, id, left, right),
    BinaryOperator.Subtract => self.wide_sum(Binary.Subtract, id, left, right),
    BinaryOperator.Multiply => {
      if self.checks_overflow { self.check_wide_product(id, left, right); }
      self.wide_product(left, right)
    }
    BinaryOperator.Divide => {
      if self.checks_overflow && id.is_signed() { self.check_wide_quotient(left, right); }
      self.wide_quotient(id, left, right)
    }
    BinaryOperator.Remainder => {
      let multiple = self.wide_product(self.wide_quotient(id, left, right), right);
      self.wrapping_wide_sum(Binary.Subtract, left, multiple)
    }
    BinaryOperator.BitAnd => self.wide_bitwise(Binary.And, left, right),
    BinaryOperator.BitOr => self.wide_bitwise(Binary.Or, left, right),
    BinaryOperator.BitXor => self.wide_bitwise(Binary.Xor, left, right),
    BinaryOperator.ShiftLeft => self.wide_shift_left(left, right.first()),
    BinaryOperator.ShiftRight => self.wide_shift_right(id, left, right.first()),
    _ => Parts.one(self.wide_compare(operator, id, left, right)),
  }
}

fn Emitter.wide_bitwise(&mut self, operator: Binary, left: Parts, right: Parts) -> Parts {
  let low = self.builder.binary(operator, left.first(), right.first());
  Parts.two(low, self.builder.binary(operator, left.second(), right.second()))
}

fn Emitter.wide_compare(
  &mut self,
  operator: BinaryOperator,
  id: TypeId,
  left: Parts,
  right: Parts,
) -> Value {
  let is_tied = self.builder.compare(Condition.Equal, left.second(), right.second());
  let by_low = self.builder.compare(condition_of(operator, UINT), left.first(), right.first());
  let by_high = self.builder.compare(condition_of(operator, id), left.second(), right.second());
  self.builder.select(is_tied, by_low, by_high)
}

/// `operator` is `Add` or `Subtract`.
fn Emitter.wrapping_wide_sum(&mut self, operator: Binary, left: Parts, right: Parts) -> Parts {
  let halves = self.wide_bitwise(operator, left, right);
  let carries = if operator == Binary.Add {
    self.builder.compare(Condition.Below, halves.first(), left.first())
  } else {
    self.builder.compare(Condition.Below, left.first(), right.first())
  };
  let carry = self.builder.unary(Unary.ZeroExtend, Machine.I64, carries);
  Parts.two(halves.first(), self.builder.binary(operator, halves.second(), carry))
}

fn Emitter.wide_sum(&mut self, operator: Binary, id: TypeId, left: Parts, right: Parts) -> Parts {
  let sum = self.wrapping_wide_sum(operator, left, right);
  if self.checks_overflow {
    // The result must lie on the side of `left` that the sign of `right` points to.
    let side = if operator == Binary.Add { BinaryOperator.Less } else { BinaryOperator.Greater };
    var overflows = self.wide_compare(side, id, sum, left);
    if id.is_signed() {
      let is_negative = self.test(Condition.Less, right.second(), 0);
      overflows = self.builder.binary(Binary.Xor, overflows, is_negative);
    }
    self.panic_if(overflows, Hook.PanicOverflow, []);
  }
  sum
}

fn Emitter.wide_product(&mut self, left: Parts, right: Parts) -> Parts {
  let low = self.builder.binary(Binary.Multiply, left.first(), right.first());
  let carry = self.builder.binary(Binary.MultiplyHighUnsigned, left.first(), right.first());
  let crossed = self.wide_bitwise(Binary.Multiply, left, Parts.two(right.second(), right.first()));
  let high = self.builder.binary(Binary.Add, crossed.first(), crossed.second());
  Parts.two(low, self.builder.binary(Binary.Add, high, carry))
}

/// A signed product fits if that of the magnitudes does, and has the sign that it should.
fn Emitter.check_wide_product(&mut self, id: TypeId, left: Parts, right: Parts) {
  if !id.is_signed() { return self.check_unsigned_product(left, right); }
  self.check_unsigned_product(self.magnitude(left), self.magnitude(right));
  let product = self.wide_product(left, right);
  let signs = self.builder.binary(Binary.Xor, left.second(), right.second());
  let differs =
    self.test(Condition.Less, self.builder.binary(Binary.Xor, signs, product.second()), 0);
  let has_sign = self.test(Condition.NotEqual, self.either_half(product), 0);
  self.panic_if(self.builder.binary(Binary.And, differs, has_sign), Hook.PanicOverflow, []);
}

fn Emitter.magnitude(&mut self, value: Parts) -> Parts {
  let sign = self.extension(value.second(), true);
  let signs = Parts.two(sign, sign);
  self.wrapping_wide_sum(Binary.Subtract, self.wide_bitwise(Binary.Xor, value, signs), signs)
}

/// At most one factor has a high word, whose product with the other's low word must leave room
/// for the carry from the two low words.
fn Emitter.check_unsigned_product(&mut self, left: Parts, right: Parts) {
  let is_left_high = self.test(Condition.NotEqual, left.second(), 0);
  let is_right_high = self.test(Condition.NotEqual, right.second(), 0);
  let high = self.builder.binary(Binary.Or, left.second(), right.second());
  let low = self.builder.select(is_left_high, right.first(), left.first());
  let crossed = self.builder.binary(Binary.Multiply, high, low);
  let carry = self.builder.binary(Binary.MultiplyHighUnsigned, left.first(), right.first());
  var fails = self.builder.binary(Binary.And, is_left_high, is_right_high);
  fails =
    self.builder.binary(Binary.Or, fails, self.overflows(Overflow.MultiplyUnsigned, high, low));
  fails =
    self.builder.binary(Binary.Or, fails, self.overflows(Overflow.AddUnsigned, crossed, carry));
  self.panic_if(fails, Hook.PanicOverflow, []);
}

/// Panics for the least integer and -1.
fn Emitter.check_wide_quotient(&mut self, left: Parts, right: Parts) {
  let least = Parts.two(self.word(0), self.word(1 << 63));
  let minus_one = Parts.two(self.word(-1), self.word(-1));
  let is_least = self.wide_compare(BinaryOperator.Equal, INT128, left, least);
  let negates = self.wide_compare(BinaryOperator.Equal, INT128, right, minus_one);
  self.panic_if(self.builder.binary(Binary.And, is_least, negates), Hook.PanicOverflow, []);
}

fn Emitter.either_half(&mut self, value: Parts) -> Value {
  self.builder.binary(Binary.Or, value.first(), value.second())
}

fn Emitter.wide_quotient(&mut self, id: TypeId, left: Parts, right: Parts) -> Parts {
  self.panic_if(self.test(Condition.Equal, self.either_half(right), 0), Hook.PanicDivision, []);
  let hook = if id.is_signed() { Hook.DivideSignedWide } else { Hook.DivideWide };
  self.call_hook(hook, [left.first(), left.second(), right.first(), right.second()])
}

fn Emitter.wide_shift_left(&mut self, value: Parts, count: Value) -> Parts {
  let low = self.builder.binary(Binary.ShiftLeft, value.first(), count);
  let kept = self.builder.binary(Binary.ShiftLeft, value.second(), count);
  let gained = self.shifted_out(Binary.ShiftRightUnsigned, value.first(), count);
  let high = self.builder.binary(Binary.Or, kept, gained);
  let is_far = self.is_far(count);
  Parts.two(self.builder.select(is_far, self.word(0), low), self.builder.select(is_far, low, high))
}

fn Emitter.wide_shift_right(&mut self, id: TypeId, value: Parts, count: Value) -> Parts {
  let high = self.builder.binary(right_shift_of(id), value.second(), count);
  let kept = self.builder.binary(Binary.ShiftRightUnsigned, value.first(), count);
  let gained = self.shifted_out(Binary.ShiftLeft, value.second(), count);
  let low = self.builder.binary(Binary.Or, kept, gained);
  let fill = self.extension(value.second(), id.is_signed());
  let is_far = self.is_far(count);
  Parts.two(self.builder.select(is_far, high, low), self.builder.select(is_far, fill, high))
}

/// Shifts by `64 - count`, in two steps so that a count of zero gives zero.
fn Emitter.shifted_out(&mut self, operator: Binary, word: Value, count: Value) -> Value {
  let rest = self.builder.binary_constant(Binary.Xor, count, 63);
  self.builder.binary(operator, self.builder.binary_constant(operator, word, 1), rest)
}

fn Emitter.is_far(&mut self, count: Value) -> Value {
  self.test(Condition.NotEqual, self.builder.binary_constant(Binary.And, count, 64), 0)
}

/// The word that extends `word` upwards.
pub fn Emitter.extension(&mut self, word: Value, is_signed: Bool) -> Value {
  if !is_signed { return self.word(0); }
  self.builder.binary_constant(Binary.ShiftRightSigned, word, 63)
}

// Formulas for parameters that are shifted, or that count or reverse the bits that a shift passes by.
module selfhost.opt.formulas.bits

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.formulas.formulas.Formulas;

/// To the right, on each turn.
pub type Shift = { count: Int; is_signed: Bool; }

/// The most turns after which no shift has passed by all the bits of its operand.
pub fn Formulas.shift_limit(&self) -> Option[Int] {
  var limit = Int.max_value();
  for block in self.work.loops.blocks(self.id) {
    for value in self.work.function.body(block) {
      let shifted = self.instruction(value);
      if shifted.op is Op.Binary(Binary.ShiftRightSigned | Binary.ShiftRightUnsigned)
        || shifted.op is Op.Binary(Binary.DivideUnsigned)
      {
        let count = if self.as_shift(value) is Some(shift) { shift.count } else { 1 };
        limit = limit.min((shifted.ty.bits() - 1) / count);
      }
    }
  }
  if limit < 64 { Some(limit) } else { None }
}

pub fn Formulas.shift_of(&self, parameter: Value) -> Option[Shift] {
  let next = self.next(parameter);
  if self.instruction(next).first == parameter { self.as_shift(next) } else { None }
}

fn Formulas.as_shift(&self, value: Value) -> Option[Shift] {
  let shifted = self.instruction(value);
  let operand = self.work.function.as_constant(shifted.second)?;
  let count = match shifted.op {
    Op.Binary(Binary.ShiftRightSigned | Binary.ShiftRightUnsigned) => operand,
    Op.Binary(Binary.DivideUnsigned) if operand > 0 && operand.count_ones() == 1 =>
      operand.trailing_zeros(),
    _ => return None,
  };
  if count <= 0 || count >= shifted.ty.bits() { return None; }
  Some(Shift{ count, is_signed: shifted.op == Op.Binary(Binary.ShiftRightSigned) })
}

/// For a parameter that takes in one bit on each turn: their count, their parity, or their reverse.
pub fn Formulas.gathered(&mut self, parameter: Value, start: Value, turns: Value) -> Option[Value] {
  let next = self.instruction(self.next(parameter));
  if next.op is Op.Select {
    let test = self.instruction(next.first);
    let is_set = test.op == Op.Compare(Condition.NotEqual);
    let (set, clear) = if is_set { (next.second, next.third) } else { (next.third, next.second) };
    if !(is_set || test.op == Op.Compare(Condition.Equal))
      || !self.has_constant(next.first, 0)
      || clear != parameter
      || self.work.function.split_sum(set) != (parameter, 1)
    {
      return None;
    }
    let count = self.count_among(self.bits_behind(test.first)?, turns);
    return Some(self.binary(Binary.Add, start, count));
  }
  if !(next.op is Op.Binary(Binary.Add | Binary.Or | Binary.Xor)) { return None; }
  for (kept, bit) in [(next.first, next.second), (next.second, next.first)] {
    if self.bits_behind(bit) is Some(bits) {
      if self.is_doubled(kept, parameter) {
        let reversed = self.with_constant(Binary.ShiftRightUnsigned, self.reverse(bits), 1);
        let rest = self.binary(Binary.Subtract, self.constant(63), turns);
        let low = self.binary(Binary.ShiftRightUnsigned, reversed, rest);
        return Some(self.binary(Binary.Or, self.binary(Binary.ShiftLeft, start, turns), low));
      }
      if kept != parameter || next.op == Op.Binary(Binary.Or) { return None; }
      let count = self.count_among(bits, turns);
      if next.op == Op.Binary(Binary.Add) { return Some(self.binary(Binary.Add, start, count)); }
      return Some(self.binary(Binary.Xor, start, self.with_constant(Binary.And, count, 1)));
    }
  }
  None
}

fn Formulas.is_doubled(&self, value: Value, parameter: Value) -> Bool {
  let doubled = self.instruction(value);
  doubled.first == parameter
    && (
      doubled.op == Op.Binary(Binary.ShiftLeft) && self.has_constant(value, 1)
        || doubled.op == Op.Binary(Binary.Multiply) && self.has_constant(value, 2)
    )
}

/// The word whose bits, from the lowest up, are what `bit` is on each turn.
fn Formulas.bits_behind(&mut self, bit: Value) -> Option[Value] {
  let masked = self.instruction(bit);
  if masked.op is Op.Unary(Unary.ZeroExtend | Unary.SignExtend | Unary.Truncate) {
    return self.bits_behind(masked.first);
  }
  if masked.op != Op.Binary(Binary.And) || !self.has_constant(bit, 1) { return None; }
  if self.is_parameter(masked.first) {
    let is_single = self.shift_of(masked.first)?.count == 1;
    return if is_single { Some(self.widen(self.start(masked.first))) } else { None };
  }
  // `(word >> counter) & 1`
  let shifted = self.instruction(masked.first);
  let counter = shifted.second;
  let is_counted = shifted.op is Op.Binary(Binary.ShiftRightSigned | Binary.ShiftRightUnsigned)
    && self.work.is_outside(self.id, shifted.first)
    && self.is_parameter(counter)
    && self.work.function.as_constant(self.start(counter)) == Some(0)
    && self.work.function.split_sum(self.next(counter)) == (counter, 1);
  if is_counted { Some(self.widen(shifted.first)) } else { None }
}

fn Formulas.count_among(&mut self, bits: Value, turns: Value) -> Value {
  let mask =
    self.with_constant(Binary.Add, self.binary(Binary.ShiftLeft, self.constant(1), turns), -1);
  self.unary(Unary.CountOnes, self.binary(Binary.And, bits, mask))
}

fn Formulas.reverse(&mut self, bits: Value) -> Value {
  var word = self.unary(Unary.SwapBytes, bits);
  for (width, mask) in [(4, 0x0f0f0f0f0f0f0f0f), (2, 0x3333333333333333), (1, 0x5555555555555555)] {
    let high = self.with_constant(Binary.ShiftRightUnsigned, word, width);
    let low = self.with_constant(Binary.And, word, mask);
    word = self.binary(
      Binary.Or,
      self.with_constant(Binary.And, high, mask),
      self.with_constant(Binary.ShiftLeft, low, width),
    );
  }
  word
}

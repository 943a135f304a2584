// Selects comparisons. A branch or a choice makes its own, right before it, and reads the flags.
module selfhost.x64.selection.conditions

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Value;
use selfhost.x64.encoding.encoder.fits_byte;
use selfhost.x64.encoding.encoder.low_bytes;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.arithmetic;
use selfhost.x64.selection.memory;
use selfhost.x64.selection.selector.Selector;

/// Sets the flags from a `Bool`, and gives the one that shows it to be true.
pub fn Selector.test(&mut self, truth: Value) -> Flag {
  var value = truth;
  var is_negated = false;
  if self.op(value) is Op.Binary(Binary.Xor)
    && self.op(self.second(value)) is Op.Constant(1)
    && self.op(self.first(value)) is Op.Compare(_) | Op.Overflows(_) | Op.Load(_)
  {
    value = self.first(value);
    is_negated = true;
  }
  // Comparing again is cheaper than keeping the answer, unless that was hoisted out of a loop.
  let is_near = self.can_absorb(value);
  let flag = if is_near && self.has_flag(value) {
    self.set_flags(value)
  } else {
    self.test_zero(value)
  };
  if is_negated { flag.negated() } else { flag }
}

/// Whether `value` is a comparison whose answer is in one flag. Float equality takes two, unless it
/// only asks about NaN.
pub fn Selector.has_flag(&self, value: Value) -> Bool {
  match self.op(value) {
    Op.Compare(condition) => {
      !(condition is Condition.FloatEqual | Condition.FloatNotEqual)
        || self.first(value) == self.second(value)
    }
    Op.Overflows(_) => true,
    _ => false,
  }
}

fn Selector.test_zero(&mut self, value: Value) -> Flag {
  self.compare_with_constant(Condition.NotEqual, value, 0);
  Flag.NotEqual
}

fn Selector.set_flags(&mut self, value: Value) -> Flag {
  let (left, right) = (self.first(value), self.second(value));
  match self.op(value) {
    Op.Compare(condition) if condition.is_float() => self.compare_floats(condition, left, right),
    Op.Compare(condition) if self.suits_right(left) > self.suits_right(right) => {
      self.compare_integers(condition.swapped(), right, left)
    }
    Op.Compare(condition) => self.compare_integers(condition, left, right),
    Op.Overflows(operator) => self.check_overflow(operator, left, right),
    _ => unreachable(),
  }
}

/// NaN sets the carry flag, so only "above" is false of it.
fn Selector.compare_floats(&mut self, condition: Condition, left: Value, right: Value) -> Flag {
  let is_less = condition is Condition.FloatLess | Condition.FloatLessEqual;
  let (greater, lesser) = if is_less { (right, left) } else { (left, right) };
  let mnemonic = self.type_of(left).choose(Mnemonic.Compare32, Mnemonic.Compare64);
  self.add(Role.Plain, mnemonic, 16, NO_VIRTUAL, self.held(greater), self.operand(lesser));
  match condition {
    Condition.FloatEqual => Flag.NoParity,
    Condition.FloatNotEqual => Flag.Parity,
    Condition.FloatLess | Condition.FloatGreater => Flag.Above,
    _ => Flag.AboveEqual,
  }
}

fn Selector.compare_integers(&mut self, condition: Condition, left: Value, right: Value) -> Flag {
  if condition is Condition.Equal | Condition.NotEqual
    && self.op(right) is Op.Constant(bits)
    && self.test_bit(left, bits)
  {
    return if (condition == Condition.Equal) == (bits == 0) { Flag.AboveEqual } else { Flag.Below };
  }
  if condition is Condition.Equal | Condition.NotEqual
    && self.function.as_constant(right) == Some(Int.min_value())
  {
    // No other number overflows when 1 is taken from it.
    self.apply(Mnemonic.Compare, 8, Address.direct(self.held(left)), 1);
    return if condition == Condition.Equal { Flag.Overflow } else { Flag.Overflow.negated() };
  }
  if self.immediate(right) is Some(bits) {
    self.compare_with_constant(condition, left, bits);
  } else {
    let size = self.type_of(left).size();
    self.add(Role.Plain, Mnemonic.Compare, size, NO_VIRTUAL, self.held(left), self.operand(right));
  }
  match condition {
    Condition.Equal => Flag.Equal,
    Condition.NotEqual => Flag.NotEqual,
    Condition.Less => Flag.Less,
    Condition.LessEqual => Flag.LessEqual,
    Condition.Greater => Flag.Greater,
    Condition.GreaterEqual => Flag.GreaterEqual,
    Condition.Below => Flag.Below,
    Condition.BelowEqual => Flag.BelowEqual,
    Condition.Above => Flag.Above,
    _ => Flag.AboveEqual,
  }
}

/// Puts `word >> n & 1` or `word & 1 << n` in the carry flag, if `value` is one of those and the
/// bit alone decides whether it equals `compared`.
fn Selector.test_bit(&mut self, value: Value, compared: Int) -> Bool {
  if !self.is_sole(value, Binary.And) { return false; }
  let (left, right) = (self.first(value), self.second(value));
  let is_shifted_down = self.op(right) is Op.Constant(1)
    && (
      self.is_sole(left, Binary.ShiftRightSigned) || self.is_sole(left, Binary.ShiftRightUnsigned)
    );
  if compared != 0 && !(compared == 1 && is_shifted_down) { return false; }
  let (word, shift) = if is_shifted_down {
    (self.first(left), left)
  } elif self.is_single_bit(right) {
    (left, right)
  } elif self.is_single_bit(left) {
    (right, left)
  } else {
    return false;
  };
  if self.op(self.second(shift)) is Op.Constant(_) { return false; }
  let ty = self.type_of(value);
  // On memory, the instruction would count the bit from the address, and be slow.

  let number = self.held(self.without_count_mask(self.second(shift), ty));
  self.add(
    Role.Plain,
    Mnemonic.TestBit,
    ty.size(),
    NO_VIRTUAL,
    number,
    Address.register(self.held(word)),
  );
  true
}

pub fn Selector.is_sole(&self, value: Value, operator: Binary) -> Bool {
  self.op(value) is Op.Binary(found)
    && found == operator
    && self.has_one_use(value)
    && self.can_absorb(value)
}

/// Whether `value` is `1 << n`, and has no other use.
pub fn Selector.is_single_bit(&self, value: Value) -> Bool {
  self.is_sole(value, Binary.ShiftLeft) && self.op(self.first(value)) is Op.Constant(1)
}

fn Selector.compare_with_constant(&mut self, condition: Condition, value: Value, bits: Int) {
  let size = self.type_of(value).size();
  if self.absorbed_load(value) is Some(access) && compares_alike(access.format, condition, bits) {
    let width = access.format.size();
    let address = self.address(self.first(value), access.offset);
    return self.apply(Mnemonic.Compare, width, address, low_bytes(bits, width));
  }
  if bits != 0 {
    return self.apply(Mnemonic.Compare, size, Address.direct(self.held(value)), bits);
  }
  var (left, right) = (value, value);
  if self.is_sole(value, Binary.And) {
    left = self.first(value);
    right = self.second(value);
    if self.immediate(right) is Some(mask) {
      return self.apply(Mnemonic.Test, size, self.operand(left), mask);
    }
  }
  self.add(
    Role.Plain,
    Mnemonic.Test,
    size,
    NO_VIRTUAL,
    self.held(left),
    Address.direct(self.held(right)),
  );
}

/// Whether a comparison with `bits` can be made on memory of this format, before it is extended.
fn compares_alike(format: Format, condition: Condition, bits: Int) -> Bool {
  let is_signed =
    condition is Condition.Less | Condition.LessEqual | Condition.Greater | Condition.GreaterEqual;
  match format {
    Format.U8 => !is_signed && bits >= 0 && bits <= 0xFF,
    Format.I8 => fits_byte(bits),
    Format.U16 | Format.I16 => false,
    _ => true,
  }
}

fn Selector.check_overflow(&mut self, operator: Overflow, left: Value, right: Value) -> Flag {
  if operator == Overflow.MultiplyUnsigned {
    self.widen(Mnemonic.MultiplyUnsigned, self.type_of(left).size(), NO_VIRTUAL, left, right);
    return Flag.Overflow;
  }
  let mnemonic = match operator {
    Overflow.AddSigned | Overflow.AddUnsigned => Mnemonic.Add,
    Overflow.SubtractSigned | Overflow.SubtractUnsigned => Mnemonic.Subtract,
    _ => Mnemonic.Multiply,
  };
  self.combine(Role.Tied, mnemonic, self.temporary(Class.General), left, right);
  if operator is Overflow.AddUnsigned | Overflow.SubtractUnsigned {
    Flag.Below
  } else {
    Flag.Overflow
  }
}

/// A comparison as the number 0 or 1.
pub fn Selector.select_truth(&mut self, value: Value, result: Virtual) {
  if self.has_flag(value) {
    // `set` keeps the rest of its register, and would wait for whatever was there.
    let flag = self.set_flags(value);
    self.modify(Mnemonic.SetIf, 1, result, self.constant(Class.General, 0)).flag = flag;
    return;
  }
  let raw = self.temporary(Class.General);
  self.cast_bits(4, raw, self.mask_of(value));
  self.modify(Mnemonic.And, 4, result, raw).set_immediate(1);
}

/// A comparison of floats as a float whose bits are all set, or all clear.
fn Selector.mask_of(&mut self, test: Value) -> Virtual {
  let (left, right) = (self.first(test), self.second(test));
  // The numbers are those that `cmpsd` takes.
  let (predicate, first, second) = match self.op(test) {
    Op.Compare(Condition.FloatEqual) => (0, left, right),
    Op.Compare(Condition.FloatLess) => (1, left, right),
    Op.Compare(Condition.FloatGreater) => (1, right, left),
    Op.Compare(Condition.FloatLessEqual) => (2, left, right),
    Op.Compare(Condition.FloatGreaterEqual) => (2, right, left),
    _ => (4, left, right),
  };
  let mnemonic = self.type_of(left).choose(Mnemonic.Mask32, Mnemonic.Mask64);
  let mask = self.temporary(Class.Float);
  self.add(Role.Tied, mnemonic, 16, mask, self.held(first), self.operand(second))
    .set_immediate(predicate);
  mask
}

/// Picks one of two floats with no branch: `if_false ^ (if_true ^ if_false) & mask`.
fn Selector.blend(&mut self, result: Virtual, test: Value, if_true: Value, if_false: Value) {
  let mask = self.mask_of(test);
  let otherwise = Address.register(self.held(if_false));
  let (difference, change) = (self.temporary(Class.Float), self.temporary(Class.Float));
  self.add(Role.Tied, Mnemonic.XorVector, 16, difference, self.held(if_true), otherwise);
  self.add(Role.Tied, Mnemonic.AndVector, 16, change, difference, Address.register(mask));
  self.add(Role.Tied, Mnemonic.XorVector, 16, result, change, otherwise);
}

pub fn Selector.select_choice(
  &mut self,
  result: Virtual,
  truth: Value,
  if_true: Value,
  if_false: Value,
) {
  let ty = self.type_of(if_true);
  if ty.is_float() && self.extreme(truth, if_true, if_false) is Some(mnemonic) {
    return self.combine(Role.Tied, mnemonic, result, if_true, if_false);
  }
  if ty.is_float() && self.op(truth) is Op.Compare(_) && self.type_of(self.first(truth)) == ty {
    return self.blend(result, truth, if_true, if_false);
  }
  let (chosen, otherwise) = (Address.direct(self.held(if_true)), self.held(if_false));
  let start = self.machine.instructions.len();
  let flag = self.test(truth);
  if self.follows_choice_on(truth) { self.machine.instructions.truncate(start); }
  self.add(Role.Commutative, Mnemonic.MoveIf, ty.size(), result, otherwise, chosen).flag = flag;
}

/// Whether the instruction before this one is a `cmov` on the same test, whose flags still stand.
fn Selector.follows_choice_on(&self, truth: Value) -> Bool {
  let body = self.function.blocks[self.function.layout[self.block]].body;
  if self.position == body.start as Int { return false; }
  let previous = self.function.schedule.items[self.position - 1];
  self.op(previous) is Op.Select
    && self.first(previous) == truth
    && self.type_of(previous).is_integer()
    && self.facts.values[previous].held.exists()
}

/// `minsd a, b` is exactly `if a < b { a } else { b }`, and `maxsd` is its mirror image.
fn Selector.extreme(&self, truth: Value, if_true: Value, if_false: Value) -> Option[Mnemonic] {
  let is_less = match self.op(truth) {
    Op.Compare(Condition.FloatLess) => true,
    Op.Compare(Condition.FloatGreater) => false,
    _ => return None,
  };
  let compared = (self.first(truth), self.second(truth));
  let is_straight = compared == (if_true, if_false);
  if !is_straight && compared != (if_false, if_true) { return None; }
  let ty = self.type_of(if_true);
  if is_less == is_straight { return Some(ty.choose(Mnemonic.Minimum32, Mnemonic.Minimum64)); }
  Some(ty.choose(Mnemonic.Maximum32, Mnemonic.Maximum64))
}

// Selects the instructions for unary and binary operations.
module selfhost.x64.selection.arithmetic

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.encoder.low_bytes;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RCX;
use selfhost.x64.encoding.register.RDX;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.mnemonic.Shape;
use selfhost.x64.selection.conditions;
use selfhost.x64.selection.memory;
use selfhost.x64.selection.selector.Selector;

pub fn Selector.select_unary(
  &mut self,
  operator: Unary,
  ty: Type,
  result: Virtual,
  operand: Value,
) {
  if self.is_alias(self.origin) { return; }
  let size = ty.size();
  let source = self.type_of(operand);
  match operator {
    Unary.Negate => { self.modify(Mnemonic.Negate, size, result, self.held(operand)); }
    Unary.Not => { self.modify(Mnemonic.Not, size, result, self.held(operand)); }
    Unary.SwapBytes => {
      self.modify(Mnemonic.SwapBytes, size, result, self.held(operand));
    }
    Unary.CountOnes => self.compute(Mnemonic.CountOnes, size, result, self.operand(operand)),
    Unary.TrailingZeros => self.scan(Mnemonic.ScanForward, ty, result, operand, ty.bits()),
    Unary.LeadingZeros => {
      let highest = self.temporary(Class.General);
      self.scan(Mnemonic.ScanReverse, ty, highest, operand, ty.bits() * 2 - 1);
      self.modify(Mnemonic.Xor, 4, result, highest).set_immediate(ty.bits() - 1);
    }
    Unary.FloatNegate => self.mask(Mnemonic.XorVector, result, operand, 1 << ty.bits() - 1),
    Unary.FloatAbsolute => self.mask(Mnemonic.AndVector, result, operand, (1 << ty.bits() - 1) - 1),
    Unary.SquareRoot => {
      self.in_place(ty.choose(Mnemonic.SquareRoot32, Mnemonic.SquareRoot64), result, operand);
    }
    Unary.FloatConvert =>
      self.in_place(ty.choose(Mnemonic.Narrow, Mnemonic.Widen), result, operand),
    Unary.SignExtend8 => self.load(Format.I8, result, self.operand(operand)),
    Unary.SignExtend16 => self.load(Format.I16, result, self.operand(operand)),
    Unary.SignExtend => self.compute(Mnemonic.SignExtend32, 8, result, self.operand(operand)),
    Unary.ZeroExtend | Unary.Truncate => self.load(Format.I32, result, self.operand(operand)),
    Unary.IntegerToFloat => {
      // The instruction keeps the rest of its register, and would wait for whatever was there.
      let zero = self.constant(Class.Float, 0);
      let mnemonic = ty.choose(Mnemonic.FromInteger32, Mnemonic.FromInteger64);
      self.add(Role.Tied, mnemonic, source.size(), result, zero, self.operand(operand));
    }
    Unary.FloatToInteger => {
      let mnemonic = source.choose(Mnemonic.ToInteger32, Mnemonic.ToInteger64);
      self.compute(mnemonic, size, result, self.operand(operand));
    }
    Unary.BitCast => self.cast_bits(size, result, self.held(operand)),
  }
}

/// Moves `size` bytes from a general register to a vector one, or back.
pub fn Selector.cast_bits(&mut self, size: Int, result: Virtual, source: Virtual) {
  if self.machine.lives[result].class.is_vector() {
    let mnemonic = if size == 4 { Mnemonic.ToVector32 } else { Mnemonic.ToVector64 };
    return self.compute(mnemonic, size, result, Address.direct(source));
  }
  let mnemonic = if size == 4 { Mnemonic.FromVector32 } else { Mnemonic.FromVector64 };
  self.add(Role.Plain, mnemonic, size, result, source, Address.of(Area.Result, 0));
}

/// The number of a set bit, or `if_zero`. `bsr` leaves its destination alone if there is none, and
/// so does `bsf`, which is how a processor with no `tzcnt` reads that.
fn Selector.scan(
  &mut self,
  mnemonic: Mnemonic,
  ty: Type,
  result: Virtual,
  of: Value,
  if_zero: Int,
) {
  let otherwise = self.constant(Class.General, if_zero);
  self.add(Role.Tied, mnemonic, ty.size(), result, otherwise, self.operand(of));
}

fn Selector.mask(&mut self, mnemonic: Mnemonic, result: Virtual, operand: Value, bits: Int) {
  let mask = Address.direct(self.constant(Class.Packed, bits));
  self.add(Role.Tied, mnemonic, 16, result, self.held(operand), mask);
}

/// Works on a copy of the operand, so as not to wait for the old contents of another register.
fn Selector.in_place(&mut self, mnemonic: Mnemonic, result: Virtual, operand: Value) {
  self.modify(mnemonic, 16, result, self.held(operand));
}

/// The operations that can take a constant, and can change memory in place.
pub fn bitwise_or_additive(operator: Binary) -> Option[Mnemonic] {
  match operator {
    Binary.Add => Some(Mnemonic.Add),
    Binary.Subtract => Some(Mnemonic.Subtract),
    Binary.And => Some(Mnemonic.And),
    Binary.Or => Some(Mnemonic.Or),
    Binary.Xor => Some(Mnemonic.Xor),
    _ => None,
  }
}

pub fn Selector.select_binary(
  &mut self,
  operator: Binary,
  ty: Type,
  result: Virtual,
  first: Value,
  second: Value,
) {
  let is_swapped = operator.is_commutative() && self.suits_right(first) > self.suits_right(second);
  let (left, right) = if is_swapped { (second, first) } else { (first, second) };
  let size = ty.size();
  if operator is Binary.And | Binary.Or
    && (
      self.change_bit(operator, result, left, right)
        || self.change_bit(operator, result, right, left)
    )
  {
    return;
  }
  let mnemonic = match operator {
    Binary.Add => return self.select_add(size, result, left, right),
    Binary.Subtract => {
      if self.immediate(right) is Some(term) && fits_32_bits(-term) {
        return self.add_immediate(size, result, left, -term);
      }
      Mnemonic.Subtract
    }
    Binary.Multiply => {
      if self.immediate(right) is Some(factor) { return self.scale(size, result, left, factor); }
      Mnemonic.Multiply
    }
    Binary.And => {
      if self.op(right) is Op.Constant(mask) && mask >= 0 && mask <= 0xFFFF_FFFF {
        return self.keep_low_bits(result, left, mask);
      }
      Mnemonic.And
    }
    Binary.Or => Mnemonic.Or,
    Binary.Xor => Mnemonic.Xor,
    Binary.ShiftLeft => return self.shift(Mnemonic.ShiftLeft, ty, result, left, right),
    Binary.ShiftRightSigned =>
      return self.shift(Mnemonic.ShiftRightSigned, ty, result, left, right),
    Binary.ShiftRightUnsigned => {
      return self.shift(Mnemonic.ShiftRightUnsigned, ty, result, left, right);
    }
    Binary.RotateLeft => return self.shift(Mnemonic.RotateLeft, ty, result, left, right),
    Binary.MultiplyHighSigned => return self.widen(Mnemonic.MultiplySigned, 8, result, left, right),
    Binary.MultiplyHighUnsigned => {
      return self.widen(Mnemonic.MultiplyUnsigned, 8, result, left, right);
    }
    Binary.DivideSigned | Binary.DivideUnsigned | Binary.RemainderSigned
    | Binary.RemainderUnsigned => return self.divide(operator, size, result, left, right),
    Binary.FloatAdd => ty.choose(Mnemonic.Add32, Mnemonic.Add64),
    Binary.FloatSubtract => ty.choose(Mnemonic.Subtract32, Mnemonic.Subtract64),
    Binary.FloatMultiply => ty.choose(Mnemonic.Multiply32, Mnemonic.Multiply64),
    Binary.FloatDivide => ty.choose(Mnemonic.Divide32, Mnemonic.Divide64),
  };
  let role = if operator.is_commutative() { Role.Commutative } else { Role.Tied };
  self.combine(role, mnemonic, result, left, right);
}

/// Selects `word | 1 << n` or `word & ~(1 << n)`, which need no count in `cl`.
fn Selector.change_bit(
  &mut self,
  operator: Binary,
  result: Virtual,
  word: Value,
  mask: Value,
) -> Bool {
  let is_cleared = operator == Binary.And;
  if is_cleared && !(self.op(mask) is Op.Unary(Unary.Not) && self.has_one_use(mask)) {
    return false;
  }
  let bit = if is_cleared { self.first(mask) } else { mask };
  if !self.is_single_bit(bit) || self.op(self.second(bit)) is Op.Constant(_) { return false; }
  let ty = self.type_of(word);
  let number = Address.register(self.held(self.without_count_mask(self.second(bit), ty)));
  let mnemonic = if is_cleared { Mnemonic.ClearBit } else { Mnemonic.SetBit };
  self.add(Role.Tied, mnemonic, ty.size(), result, self.held(word), number).shape = Shape.Store;
  true
}

/// How much is saved by making `value` an instruction's right operand.
#[inline]
pub fn Selector.suits_right(&self, value: Value) -> Int {
  if self.op(value) is Op.Constant(_) { 2 } else { self.is_memory_operand(value) as Int }
}

/// `mnemonic result, right`, on a copy of `left`.
pub fn Selector.combine(
  &mut self,
  role: Role,
  mnemonic: Mnemonic,
  result: Virtual,
  left: Value,
  right: Value,
) {
  let ty = self.type_of(left);
  if ty.is_integer() && mnemonic != Mnemonic.Multiply && self.immediate(right) is Some(bits) {
    return self.modify(mnemonic, ty.size(), result, self.held(left)).set_immediate(bits);
  }
  self.add(role, mnemonic, ty.size(), result, self.held(left), self.operand(right));
}

fn Selector.select_add(&mut self, size: Int, result: Virtual, left: Value, right: Value) {
  if self.immediate(right) is Some(term) { return self.add_immediate(size, result, left, term); }
  if !self.is_memory_operand(right) && (self.suits_address(left) || self.suits_address(right)) {
    return self.compute(Mnemonic.LoadAddress, size, result, self.sum_address(left, right, 0));
  }
  self.combine(Role.Sum, Mnemonic.Add, result, left, right);
}

fn Selector.suits_address(&self, value: Value) -> Bool {
  self.op(value) is Op.SlotAddress(_) || self.scale_of(value) > 0 && self.can_absorb(value)
}

fn Selector.add_immediate(&mut self, size: Int, result: Virtual, left: Value, term: Int) {
  let instruction = self.modify(Mnemonic.Add, size, result, self.held(left));
  instruction.set_immediate(term);
  instruction.role = Role.Sum;
}

fn Selector.scale(&mut self, size: Int, result: Virtual, value: Value, factor: Int) {
  if factor.is_power_of_two() {
    return self.shift_by(Mnemonic.ShiftLeft, size, result, value, factor.trailing_zeros());
  }
  if factor is 3 | 5 | 9 {
    let held = self.held(value);
    let scale = (factor - 1).trailing_zeros() as UInt8;
    let address = Address{ index: held.operand(), scale, ..Address.pointer(held, 0) };
    return self.compute(Mnemonic.LoadAddress, size, result, address);
  }
  // A shift and a sum take a cycle less, for which the next turn of a loop is likely to be waiting.
  let step = if (factor + 1).is_power_of_two() { -1 } else { 1 };
  if (factor - step).is_power_of_two()
    && self.op(value) is Op.Parameter
    && self.machine.blocks[self.block].loop_depth > 0
  {
    let shifted = self.temporary(Class.General);
    self.shift_by(Mnemonic.ShiftLeft, size, shifted, value, (factor - step).trailing_zeros());
    let mnemonic = if step < 0 { Mnemonic.Subtract } else { Mnemonic.Add };
    self.add(Role.Tied, mnemonic, size, result, shifted, Address.direct(self.held(value)));
    return;
  }
  let operand = self.operand(value);
  self.add(Role.Plain, Mnemonic.MultiplyConstant, size, result, NO_VIRTUAL, operand)
    .set_immediate(factor);
}

/// An instruction on 32 bits clears the rest, and is shorter.
fn Selector.keep_low_bits(&mut self, result: Virtual, value: Value, mask: Int) {
  match mask {
    0xFF => self.load(Format.U8, result, self.operand(value)),
    0xFFFF => self.load(Format.U16, result, self.operand(value)),
    0xFFFF_FFFF => self.load(Format.I32, result, self.operand(value)),
    _ => self.modify(Mnemonic.And, 4, result, self.held(value)).set_immediate(low_bytes(mask, 4)),
  }
}

fn Selector.shift(
  &mut self,
  mnemonic: Mnemonic,
  ty: Type,
  result: Virtual,
  value: Value,
  by: Value,
) {
  if self.op(by) is Op.Constant(count) {
    return self.shift_by(mnemonic, ty.size(), result, value, count & (ty.bits() - 1));
  }
  let count = self.held(self.without_count_mask(by, ty));
  let constraint = self.fix(count, RCX, NO_VIRTUAL, NO_REGISTER, NO_REGISTERS);
  self.modify(mnemonic, ty.size(), result, self.held(value)).constraint = constraint;
}

/// The processor takes the count of a shift modulo the width by itself.
pub fn Selector.without_count_mask(&self, count: Value, ty: Type) -> Value {
  let limit = ty.bits() - 1;
  let is_masked = self.op(count) is Op.Binary(Binary.And)
    && self.op(self.second(count)) is Op.Constant(mask)
    && mask & limit == limit;
  if is_masked { self.first(count) } else { count }
}

fn Selector.shift_by(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  value: Value,
  count: Int,
) {
  let held = self.held(value);
  if mnemonic == Mnemonic.ShiftLeft && count == 1 {
    self.add(Role.Sum, Mnemonic.Add, size, result, held, Address.direct(held));
  } else {
    self.modify(mnemonic, size, result, held).set_immediate(count);
  }
}

/// The upper half of a product.
pub fn Selector.widen(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  left: Value,
  right: Value,
) {
  let is_swapped = self.op(right) is Op.Constant(_);
  let (first, second) = if is_swapped { (right, left) } else { (left, right) };
  self.on_rax_and_rdx(mnemonic, size, result, RDX, first, second);
}

pub fn Selector.divide(
  &mut self,
  operator: Binary,
  size: Int,
  result: Virtual,
  left: Value,
  right: Value,
) {
  let is_signed = operator is Binary.DivideSigned | Binary.RemainderSigned;
  let is_quotient = operator is Binary.DivideSigned | Binary.DivideUnsigned;
  let mnemonic = if is_signed { Mnemonic.DivideSigned } else { Mnemonic.DivideUnsigned };
  self.on_rax_and_rdx(mnemonic, size, result, if is_quotient { RAX } else { RDX }, left, right);
}

fn Selector.on_rax_and_rdx(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  to: Register,
  left: Value,
  right: Value,
) {
  let constraint = self.fix(self.held(left), RAX, result, to, RAX.set().with(RDX.set()));
  self.add(Role.Plain, mnemonic, size, NO_VIRTUAL, NO_VIRTUAL, self.operand(right)).constraint =
    constraint;
}

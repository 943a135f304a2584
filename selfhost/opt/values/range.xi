// Intervals of signed integers, and what arithmetic makes of them.
module selfhost.opt.values.range

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.shift_right_unsigned;
use selfhost.opt.values.known_bits.smear;

/// From `low` to `high`, both included.
pub type Interval = { low: Int; high: Int; }

pub fn Interval.new(low: Int, high: Int) -> Interval { Interval{ low: low, high: high } }

pub fn Interval.whole(ty: Type) -> Interval { Interval.new(ty.least(), ty.greatest()) }

pub fn Interval.of_format(format: Format) -> Interval {
  match format {
    Format.I8 => Interval.new(-0x80, 0x7f),
    Format.U8 => Interval.new(0, 0xff),
    Format.I16 => Interval.new(-0x8000, 0x7fff),
    Format.U16 => Interval.new(0, 0xffff),
    _ => Interval.whole(format.ty()),
  }
}

pub fn Interval.hull(&self, other: Interval) -> Interval {
  Interval.new(self.low.min(other.low), self.high.max(other.high))
}

pub fn Interval.holds(&self, other: Interval) -> Bool {
  self.low <= other.low && other.high <= self.high
}

/// The exact sums, if they all fit `ty`.
pub fn Interval.plus(&self, other: Interval, ty: Type) -> Option[Interval] {
  Interval.new(self.low.checked_add(other.low)?, self.high.checked_add(other.high)?).within(ty)
}

pub fn Interval.minus(&self, other: Interval, ty: Type) -> Option[Interval] {
  Interval.new(self.low.checked_sub(other.high)?, self.high.checked_sub(other.low)?).within(ty)
}

pub fn Interval.times(&self, other: Interval, ty: Type) -> Option[Interval] {
  if self.width() + other.width() > 62 { return None; }
  let by_low = Interval.between(self.low * other.low, self.high * other.low);
  by_low.hull(Interval.between(self.low * other.high, self.high * other.high)).within(ty)
}

fn Interval.between(a: Int, b: Int) -> Interval { Interval.new(a.min(b), a.max(b)) }

/// How many bits the magnitudes need.
fn Interval.width(&self) -> Int { 64 - (self.high.max(0) | (~self.low).max(0)).leading_zeros() }

fn Interval.within(&self, ty: Type) -> Option[Interval] {
  if Interval.whole(ty).holds(*self) { Some(*self) } else { None }
}

/// The results of an integer operation, if less than all.
pub fn binary_interval(
  operator: Binary,
  ty: Type,
  left: Interval,
  right: Interval,
) -> Option[Interval] {
  let is_constant = right.low == right.high;
  let count = right.low & (ty.bits() - 1);
  match operator {
    Binary.Add => left.plus(right, ty),
    Binary.Subtract => left.minus(right, ty),
    Binary.Multiply => left.times(right, ty),
    Binary.ShiftLeft if is_constant && count < 62 => {
      left.times(Interval.new(1 << count, 1 << count), ty)
    }
    Binary.And if left.low >= 0 && right.low >= 0 =>
      Some(Interval.new(0, left.high.min(right.high))),
    Binary.And if left.low >= 0 => Some(Interval.new(0, left.high)),
    Binary.And if right.low >= 0 => Some(Interval.new(0, right.high)),
    Binary.Or | Binary.Xor if left.low >= 0 && right.low >= 0 => {
      // The bits above those that vary are known.
      let varying = smear(left.low ^ left.high | right.low ^ right.high);
      let known = if operator is Binary.Or { left.low | right.low } else { left.low ^ right.low };
      Some(Interval.new(known & ~varying, known | varying))
    }
    Binary.ShiftRightSigned if is_constant =>
      Some(Interval.new(left.low >> count, left.high >> count)),
    Binary.ShiftRightUnsigned if is_constant && left.low >= 0 => {
      Some(Interval.new(left.low >> count, left.high >> count))
    }
    Binary.ShiftRightUnsigned if is_constant && count > 0 => {
      Some(Interval.new(0, shift_right_unsigned(ty.mask(), count)))
    }
    Binary.DivideSigned if is_constant && right.low > 0 => {
      Some(Interval.new(left.low / right.low, left.high / right.low))
    }
    Binary.DivideUnsigned if left.low >= 0 && right.low > 0 => {
      Some(Interval.new(0, left.high / right.low))
    }
    Binary.ShiftRightSigned | Binary.ShiftRightUnsigned | Binary.DivideUnsigned
      if left.low >= 0 => {
      Some(Interval.new(0, left.high))
    }
    Binary.RemainderUnsigned if right.low >= 0 => Some(Interval.new(0, (right.high - 1).max(0))),
    Binary.RemainderSigned | Binary.RemainderUnsigned if left.low >= 0 => {
      Some(Interval.new(0, left.high))
    }
    Binary.RemainderSigned if right.low > 0 => Some(Interval.new(1 - right.high, right.high - 1)),
    _ => None,
  }
}

pub fn unary_interval(operator: Unary, ty: Type, operand: Interval) -> Option[Interval] {
  match operator {
    Unary.SignExtend | Unary.Truncate => operand.within(ty),
    Unary.ZeroExtend => Some(if operand.low >= 0 { operand } else { Interval.new(0, 0xffffffff) }),
    Unary.SignExtend8 => Some(Interval.of_format(Format.I8)),
    Unary.SignExtend16 => Some(Interval.of_format(Format.I16)),
    Unary.CountOnes | Unary.LeadingZeros | Unary.TrailingZeros => Some(Interval.new(0, ty.bits())),
    Unary.Negate => Interval.new(0, 0).minus(operand, ty),
    _ => None,
  }
}

/// What the last few instructions that make a value say of it.
pub fn Function.range_of(&self, value: Value) -> Interval { self.range_within(value, 3) }

fn Function.range_within(&self, value: Value, depth: Int) -> Interval {
  let instruction = &self.values[value];
  let ty = instruction.ty;
  if depth == 0 || !ty.is_integer() { return Interval.whole(ty); }
  let left = self.range_within(instruction.first, depth - 1);
  let right = self.range_within(instruction.second, depth - 1);
  let range = match instruction.op {
    Op.Constant(bits) => Some(Interval.new(bits, bits)),
    Op.Load(access) => Some(Interval.of_format(access.format)),
    Op.Compare(_) | Op.Overflows(_) => Some(Interval.new(0, 1)),
    Op.Unary(operator) => unary_interval(operator, ty, left),
    Op.Binary(operator) => binary_interval(operator, ty, left, right),
    Op.Parameter if self.parameters(ENTRY).index_of(&value) is Some(number) => {
      Some(Interval.of_format(self.signature.parameters[number].format))
    }
    _ => None,
  };
  range.unwrap_or(Interval.whole(ty))
}

// Which bits of a result may be set, given those of its operands.
module selfhost.opt.values.known_bits

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.opt.values.evaluate.shift_right_unsigned;
use selfhost.opt.values.simplify.Simplifier;

/// Every bit up to the highest one of `bits`.
pub fn smear(bits: Int) -> Int {
  if bits == 0 { 0 } else { shift_right_unsigned(-1, bits.leading_zeros()) }
}

/// Every bit from number `count` up.
fn from_bit(count: Int) -> Int { if count >= 64 { 0 } else { -1 << count } }

pub fn Simplifier.possible_ones(&self, instruction: Instruction) -> Int {
  let first = self.ones(instruction.first);
  let ones = match instruction.op {
    Op.Constant(bits) => bits,
    Op.Binary(operator) => self.ones_of_binary(operator, instruction),
    Op.Compare(_) | Op.Overflows(_) => 1,
    Op.Select => self.ones(instruction.second) | self.ones(instruction.third),
    Op.Unary(Unary.ZeroExtend | Unary.Truncate) => first,
    Op.Unary(Unary.CountOnes | Unary.LeadingZeros | Unary.TrailingZeros) => 127,
    Op.Load(access) if access.format is Format.U8 => 0xff,
    Op.Load(access) if access.format is Format.U16 => 0xffff,
    _ => -1,
  };
  ones & instruction.ty.mask()
}

fn Simplifier.ones_of_binary(&self, operator: Binary, instruction: Instruction) -> Int {
  let left = self.ones(instruction.first);
  let right = self.ones(instruction.second);
  let constant = self.function.as_constant(instruction.second);
  let count = right & (instruction.ty.bits() - 1);
  match operator {
    Binary.And => left & right,
    Binary.Or | Binary.Xor => left | right,
    Binary.Add => {
      let high = if (left | right) < 0 { -1 } else { smear(left + right) };
      high & from_bit((left | right).trailing_zeros())
    }
    Binary.Multiply => {
      let high = if left.leading_zeros() + right.leading_zeros() < 64 { -1 } else { left * right };
      smear(high) & from_bit(left.trailing_zeros() + right.trailing_zeros())
    }
    Binary.ShiftLeft if constant is Some(_) => left << count,
    Binary.ShiftRightUnsigned if constant is Some(_) => shift_right_unsigned(left, count),
    Binary.DivideUnsigned if constant is Some(_) && right != 0 => {
      smear((left as UInt / right as UInt) as Int)
    }
    Binary.ShiftRightUnsigned | Binary.DivideUnsigned => smear(left),
    Binary.RemainderUnsigned => smear(left) & smear(right),
    _ => -1,
  }
}

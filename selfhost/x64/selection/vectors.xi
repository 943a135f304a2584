// Selects the SSE2 instructions that work on all the lanes of a vector. They take no operand from
// the program's memory, which they would need to be aligned.
module selfhost.x64.selection.vectors

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Value;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.selector.Selector;

/// What `pshufd` takes to repeat the lowest 32 or 64 bits.
const REPEAT_32: Int = 0x00;
const REPEAT_64: Int = 0x44;

pub fn Selector.select_broadcast(&mut self, lane: Format, result: Virtual, scalar: Value) {
  var source = self.held(scalar);
  if lane.size() < 4 {
    let (narrow, repeated) = (self.temporary(Class.General), self.temporary(Class.General));
    self.load(
      if lane.size() == 1 { Format.U8 } else { Format.U16 },
      narrow,
      Address.direct(source),
    );
    self.add(
      Role.Plain,
      Mnemonic.MultiplyConstant,
      4,
      repeated,
      NO_VIRTUAL,
      Address.direct(narrow),
    ).set_immediate(if lane.size() == 1 { 0x0101_0101 } else { 0x0001_0001 });
    source = repeated;
  }
  if !lane.ty().is_float() {
    let vector = self.temporary(Class.Float);
    self.cast_bits(lane.size().max(4), vector, source);
    source = vector;
  }
  self.modify(Mnemonic.ShuffleLanes, 16, result, source).set_immediate(if lane.size() == 8 {
    REPEAT_64
  } else {
    REPEAT_32
  });
}

pub fn Selector.select_lanes(
  &mut self,
  operator: Binary,
  lane: Format,
  result: Virtual,
  left: Value,
  right: Value,
) {
  let mnemonic = lane_mnemonic(operator, lane.size());
  if operator.is_shift() {
    let count = self.immediate(right).unwrap() & (lane.size() * 8 - 1);
    return self.modify(mnemonic, 16, result, self.held(left)).set_immediate(count);
  }
  let role = if operator.is_commutative() { Role.Commutative } else { Role.Tied };
  self.add(role, mnemonic, 16, result, self.held(left), Address.direct(self.held(right)));
}

fn lane_mnemonic(operator: Binary, size: Int) -> Mnemonic {
  match (operator, size) {
    (Binary.And, _) => Mnemonic.AndVector,
    (Binary.Or, _) => Mnemonic.OrVector,
    (Binary.Xor, _) => Mnemonic.XorVector,
    (Binary.Add, 1) => Mnemonic.AddLanes8,
    (Binary.Add, 2) => Mnemonic.AddLanes16,
    (Binary.Add, 4) => Mnemonic.AddLanes32,
    (Binary.Add, 8) => Mnemonic.AddLanes64,
    (Binary.Subtract, 1) => Mnemonic.SubtractLanes8,
    (Binary.Subtract, 2) => Mnemonic.SubtractLanes16,
    (Binary.Subtract, 4) => Mnemonic.SubtractLanes32,
    (Binary.Subtract, 8) => Mnemonic.SubtractLanes64,
    (Binary.ShiftLeft, 4) => Mnemonic.ShiftLanesLeft32,
    (Binary.ShiftLeft, 8) => Mnemonic.ShiftLanesLeft64,
    (Binary.ShiftRightSigned, 4) => Mnemonic.ShiftLanesRightSigned32,
    (Binary.ShiftRightUnsigned, 4) => Mnemonic.ShiftLanesRight32,
    (Binary.ShiftRightUnsigned, 8) => Mnemonic.ShiftLanesRight64,
    (Binary.FloatAdd, 4) => Mnemonic.AddFloats32,
    (Binary.FloatAdd, 8) => Mnemonic.AddFloats64,
    (Binary.FloatSubtract, 4) => Mnemonic.SubtractFloats32,
    (Binary.FloatSubtract, 8) => Mnemonic.SubtractFloats64,
    (Binary.FloatMultiply, 4) => Mnemonic.MultiplyFloats32,
    (Binary.FloatMultiply, 8) => Mnemonic.MultiplyFloats64,
    (Binary.FloatDivide, 4) => Mnemonic.DivideFloats32,
    (Binary.FloatDivide, 8) => Mnemonic.DivideFloats64,
    _ => panic("SSE2 has no such operation on lanes"),
  }
}

// Selects the operands of the instructions on vectors. Each operation of the IR is one instruction:
// of SSE2 for a pair, and otherwise of AVX2, which `emission/vectors.xi` names.
module selfhost.x64.selection.vectors

use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.lanes.VECTOR_SIZE;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.selector.Selector;
use xiom.mem;

/// What `vcmpps` takes for each comparison.
const FLOAT_EQUAL: Int = 0x00;
const FLOAT_NOT_EQUAL: Int = 0x04;
const FLOAT_GREATER_EQUAL: Int = 0x1D;
const FLOAT_GREATER: Int = 0x1E;

fn Selector.add_vector(
  &mut self,
  size: Int,
  result: Virtual,
  left: Virtual,
  address: Address,
) -> &mut MachineInstruction {
  self.add(Role.Lanes, Mnemonic.MoveVector, size, result, left, address)
}

/// `value` as an operand of `size` bytes that may be in memory.
fn Selector.vector_operand(&mut self, value: Value, size: Int) -> Address {
  if self.absorbed_load(value) is Some(access) && access.format.size() >= size {
    return self.address(self.first(value), access.offset);
  }
  Address.direct(self.held(value))
}

pub fn Selector.select_lanes(&mut self, operator: LaneOperator, result: Virtual, value: Value) {
  var (first, second) = (self.first(value), self.second(value));
  if operator is LaneOperator.ToScalar {
    self.add_vector(16, result, self.held(first), Address.of(Area.Result, 0));
  } elif self.type_of(second) != Type.V256 {
    let size = if operator is LaneOperator.FromScalar { 16 } else { VECTOR_SIZE };
    let count = self.immediate(second).unwrap_or(0) as Int32;
    self.add_vector(size, result, NO_VIRTUAL, Address.register(self.held(first))).immediate = count;
  } else {
    if is_commutative(operator) && self.absorbed_load(second) is None {
      mem.swap(&mut first, &mut second);
    }
    let (left, right) = (self.held(first), self.vector_operand(second, VECTOR_SIZE));
    self.add_vector(VECTOR_SIZE, result, left, right).immediate = predicate(operator) as Int32;
  }
}

fn is_commutative(operator: LaneOperator) -> Bool {
  operator is LaneOperator.Add | LaneOperator.Multiply | LaneOperator.And | LaneOperator.Or
  | LaneOperator.Xor | LaneOperator.Equal | LaneOperator.LeastSigned | LaneOperator.LeastUnsigned
  | LaneOperator.GreatestSigned | LaneOperator.GreatestUnsigned
}

fn predicate(operator: LaneOperator) -> Int {
  match operator {
    LaneOperator.NotEqual => FLOAT_NOT_EQUAL,
    LaneOperator.Greater => FLOAT_GREATER,
    LaneOperator.GreaterEqual => FLOAT_GREATER_EQUAL,
    _ => FLOAT_EQUAL,
  }
}

pub fn Selector.select_conversion(&mut self, from: Format, to: Format, result: Virtual, of: Value) {
  let source = self.vector_operand(of, VECTOR_SIZE * from.size() / to.size().max(from.size()));
  self.add_vector(VECTOR_SIZE, result, NO_VIRTUAL, source);
}

pub fn Selector.select_vector_load(&mut self, access: Access, load: Value) {
  let mask = if access.is_volatile { self.held(self.second(load)) } else { NO_VIRTUAL };
  let address = self.address(self.first(load), access.offset);
  self.add_vector(access.format.size().max(16), self.held(load), mask, address);
}

/// A mask takes the place of the address's index.
pub fn Selector.select_vector_store(&mut self, access: Access, store: Value) {
  let address = if access.is_volatile {
    let base = Address.pointer(self.held(self.first(store)), access.offset);
    Address{ index: self.held(self.function.values[store].third).operand(), ..base }
  } else {
    self.address(self.first(store), access.offset)
  };
  self.add_vector(access.format.size().max(16), NO_VIRTUAL, self.held(self.second(store)), address);
}

/// SSE2 takes no operand from the program's memory, which it would need to be aligned.
pub fn Selector.select_pair(&mut self, operator: LaneOperator, result: Virtual, value: Value) {
  let mnemonic = match operator {
    LaneOperator.Add => Mnemonic.AddFloats64,
    LaneOperator.Subtract => Mnemonic.SubtractFloats64,
    LaneOperator.Multiply => Mnemonic.MultiplyFloats64,
    LaneOperator.Divide => Mnemonic.DivideFloats64,
    LaneOperator.Xor => Mnemonic.XorVector,
    _ => Mnemonic.ShuffleFloats64,
  };
  let picks = self.immediate(self.function.values[value].third).unwrap_or(0) as Int32;
  let (left, right) = (self.held(self.first(value)), self.held(self.second(value)));
  if is_commutative(operator) {
    self.add(Role.Commutative, mnemonic, 16, result, left, Address.direct(right));
  } else {
    self.add(Role.Tied, mnemonic, 16, result, left, Address.register(right)).immediate = picks;
  }
}

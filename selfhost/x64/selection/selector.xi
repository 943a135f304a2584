// The state of instruction selection, and the few ways in which it adds an instruction.
module selfhost.x64.selection.selector

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.x64.convention.ROUTINE_PREFIX;
use selfhost.x64.convention.ALLOCATABLE;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Binding;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.Constraint;
use selfhost.x64.machine.ConstraintId;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.Home;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.mnemonic.Shape;
use selfhost.x64.settings.Settings;

/// What is known of one value of the IR.
pub type Fact = {
  /// Absent until an instruction needs the value in a register.
  held: Virtual;
  uses: Int32;
  /// Two instructions have one epoch if they are in one block, with no effect between them.
  epoch: Int32;
  block: Int32;
  is_removable: Bool;
}

/// Storage that is kept from one function to the next.
pub type Facts = { values: Table[Value, Fact]; block_numbers: Table[BlockId, Int32]; }

pub fn Facts.new() -> Facts {
  Facts{ values: Table[Value, Fact].new(), block_numbers: Table[BlockId, Int32].new() }
}

pub type Selector = {
  function: &Function;
  program: &Program;
  settings: &Settings;
  machine: &mut Machine;
  facts: &mut Facts;
  /// The instruction that is being selected, its place in `Function.schedule`, and its block.
  origin: Value;
  position: Int;
  block: Int32;
}

pub fn Type.size(&self) -> Int { self.bits() / 8 }

pub fn Type.class(&self) -> Class {
  match *self {
    Type.F32 | Type.F64 => Class.Float,
    Type.V256 => Class.Wide,
    _ if self.format().size() == 16 => Class.Packed,
    _ => Class.General,
  }
}

/// The mnemonic for a float of this type.
pub fn Type.choose(&self, single: Mnemonic, double: Mnemonic) -> Mnemonic {
  if *self == Type.F32 { single } else { double }
}

pub fn Selector.op(&self, value: Value) -> Op { self.function.values[value].op }

pub fn Selector.first(&self, value: Value) -> Value { self.function.values[value].first }

pub fn Selector.second(&self, value: Value) -> Value { self.function.values[value].second }

pub fn Selector.type_of(&self, value: Value) -> Type { self.function.values[value].ty }

pub fn Selector.has_one_use(&self, value: Value) -> Bool { self.facts.values[value].uses == 1 }

/// The value of a constant that an instruction can hold.
pub fn Selector.immediate(&self, value: Value) -> Option[Int] {
  if self.op(value) is Op.Constant(bits) && fits_32_bits(bits) { Some(bits) } else { None }
}

/// Whether doing the work of `value` here, and not where it stands, keeps it out of a loop.
pub fn Selector.can_absorb(&self, value: Value) -> Bool {
  let block = self.facts.values[value].block;
  block == self.block
    || self.machine.blocks[block].loop_depth >= self.machine.blocks[self.block].loop_depth
}

/// The virtual register of `value`. Asking for it is what makes a pure instruction be selected.
pub fn Selector.held(&mut self, value: Value) -> Virtual {
  var held = self.facts.values[value].held;
  if !held.exists() {
    held = self.new_virtual(value);
    self.facts.values[value].held = held;
  }
  let life = &mut self.machine.lives[held];
  if life.block != self.block && life.is_computed() {
    life.extent = Extent.Global;
    self.machine.imports.push((self.block, held));
  }
  held
}

fn Selector.new_virtual(&mut self, value: Value) -> Virtual {
  if self.is_alias(value) { return self.held(self.first(value)); }
  let home = self.home(value);
  if home is Home.Slot(slot, _) { self.machine.slots.push(slot); }
  self.machine.add_virtual(self.type_of(value).class(), home, self.facts.values[value].block)
}

/// Whether `value` is its operand's register as it stands.
#[inline]
pub fn Selector.is_alias(&self, value: Value) -> Bool {
  match self.op(value) {
    Op.Unary(Unary.Truncate) => true,
    Op.Unary(Unary.ZeroExtend) => self.is_zero_extended(self.first(value)),
    _ => false,
  }
}

/// The upper half of an `I32` is unknown, except that an instruction on 32 bits clears it.
pub fn Selector.is_zero_extended(&self, value: Value) -> Bool {
  self.op(value) is Op.Binary(_) | Op.Load(_) | Op.Compare(_) | Op.Select
}

fn Selector.home(&self, value: Value) -> Home {
  match self.op(value) {
    Op.Undefined => Home.Undefined,
    Op.Constant(bits) => {
      Home.Constant(if self.type_of(value).bits() == 32 { bits & 0xFFFF_FFFF } else { bits })
    }
    Op.SlotAddress(slot) => Home.Slot(slot, 0),
    Op.SymbolAddress(symbol) => Home.Symbol(symbol, self.relocation_for(symbol)),
    Op.TableAddress(words) => Home.Table(words),
    Op.Binary(Binary.Add) => {
      if self.op(self.first(value)) is Op.SlotAddress(slot)
        && self.op(self.second(value)) is Op.Constant(offset)
        && is_near(offset)
      {
        return Home.Slot(slot, offset as Int32);
      }
      Home.Spilled
    }
    _ => Home.Spilled,
  }
}

/// Whether a displacement still fits in 32 bits when an offset in the frame is added to it.
pub fn is_near(displacement: Int) -> Bool { displacement > -(1 << 29) && displacement < 1 << 29 }

pub fn Selector.relocation_for(&self, symbol: SymbolId) -> RelocationKind {
  match self.program.symbols[symbol].definition {
    Definition.ImportedFunction
      if self.program.symbols[symbol].name.starts_with(ROUTINE_PREFIX) => RelocationKind.Distance,
    Definition.ImportedFunction | Definition.ImportedData => RelocationKind.AddressSlot,
    _ => RelocationKind.Distance,
  }
}

pub fn Selector.temporary(&mut self, class: Class) -> Virtual {
  self.machine.add_virtual(class, Home.Spilled, self.block)
}

pub fn Selector.constant(&mut self, class: Class, bits: Int) -> Virtual {
  self.machine.add_virtual(class, Home.Constant(bits), self.block)
}

/// Adds an instruction, and lends it out for the fields that most instructions do without.
#[inline]
pub fn Selector.add(
  &mut self,
  role: Role,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  left: Virtual,
  address: Address,
) -> &mut MachineInstruction {
  self.machine.instructions.push(MachineInstruction{
    result: result.operand(),
    left: left.operand(),
    address,
    immediate: 0,
    constraint: UNCONSTRAINED,
    origin: self.origin,
    moves_end: 0,
    role,
    mnemonic,
    shape: Shape.Plain,
    size: size as UInt8,
    flag: Flag.Overflow,
  });
  let last = self.machine.instructions.len() - 1;
  &mut self.machine.instructions[last]
}

/// `mnemonic result, address`
pub fn Selector.compute(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  address: Address,
) {
  self.add(Role.Plain, mnemonic, size, result, NO_VIRTUAL, address);
}

/// `mnemonic address, source`
pub fn Selector.write(&mut self, mnemonic: Mnemonic, size: Int, address: Address, source: Virtual) {
  self.add(Role.Plain, mnemonic, size, NO_VIRTUAL, source, address).shape = Shape.Store;
}

/// `mnemonic address, immediate`, which has no result.
pub fn Selector.apply(&mut self, mnemonic: Mnemonic, size: Int, address: Address, immediate: Int) {
  let instruction = self.add(Role.Plain, mnemonic, size, NO_VIRTUAL, NO_VIRTUAL, address);
  instruction.set_immediate(immediate);
  if size == 1 || mnemonic is Mnemonic.Move | Mnemonic.Test { instruction.shape = Shape.Immediate; }
}

/// `mnemonic result`, on a copy of `left`.
pub fn Selector.modify(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  result: Virtual,
  left: Virtual,
) -> &mut MachineInstruction {
  self.add(Role.Tied, mnemonic, size, result, left, Address.of(Area.Result, 0))
}

/// An instruction that its role alone describes.
pub fn Selector.control(&mut self, role: Role) -> &mut MachineInstruction {
  self.add(role, Mnemonic.Trap, 8, NO_VIRTUAL, NO_VIRTUAL, Address.of(Area.Result, 0))
}

pub fn Selector.binding_mark(&self) -> Int { self.machine.bindings.items.len() }

pub fn Selector.bind(&mut self, value: Virtual, location: Location) {
  self.machine.bindings.items.push(Binding{ value, location, dies: false });
}

/// Makes a constraint of the bindings from `inputs` on. Those from `outputs` on are results.
pub fn Selector.constrain(
  &mut self,
  inputs: Int,
  outputs: Int,
  changed: RegisterSet,
) -> ConstraintId {
  var clobbers = changed.within(ALLOCATABLE);
  var reserved = clobbers;
  let end = self.binding_mark();
  for index in inputs..end {
    if self.machine.bindings.items[index].location is Location.Register(register) {
      reserved.add(register);
      if index >= outputs { clobbers.add(register); }
    }
  }
  self.machine.changed = self.machine.changed.with(reserved);
  self.machine.constraints.add(Constraint{
    inputs: Run[Binding]{ start: inputs as Int32, count: (outputs - inputs) as Int32 },
    outputs: Run[Binding]{ start: outputs as Int32, count: (end - outputs) as Int32 },
    clobbers,
    reserved,
  })
}

/// A constraint with one input and, unless it is absent, one result.
pub fn Selector.fix(
  &mut self,
  input: Virtual,
  from: Register,
  result: Virtual,
  to: Register,
  changed: RegisterSet,
) -> ConstraintId {
  let mark = self.binding_mark();
  self.bind(input, Location.Register(from));
  if result.exists() { self.bind(result, Location.Register(to)); }
  self.constrain(mark, mark + 1, changed)
}

// A function as x86 instructions on virtual registers, still in SSA form.
//
//   v5 = add v3, [v1 + v2*8 + 16]      result = mnemonic left, [base + index*8 + displacement]
//
// Selection makes it. Liveness marks each operand that is its value's last use. Allocation then
// gives each operand a register, and lists the moves to make before instructions and along edges.
module selfhost.x64.machine

use selfhost.ir.instruction.SlotId;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.x64.convention.ALLOCATABLE;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.GENERAL_REGISTERS;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.encoding.register.VECTOR_REGISTERS;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.mnemonic.Shape;

pub type Virtual = { index: Int32; }
pub type ConstraintId = { index: Int32; }

pub const NO_VIRTUAL: Virtual = Virtual{ index: 0 };
pub const UNCONSTRAINED: ConstraintId = ConstraintId{ index: 0 };

pub fn Virtual.exists(&self) -> Bool { self.index != 0 }

/// `Packed` takes 16 bytes of a vector register, `Wide` 32, and `Float` at most 8.
pub enum Class { General, Float, Packed, Wide }

/// Of a spill slot.
pub fn Class.size(&self) -> Int { match *self { Class.Wide => 32, Class.Packed => 16, _ => 8 } }

pub fn Class.is_vector(&self) -> Bool { *self != Class.General }

pub fn Class.registers(&self) -> RegisterSet {
  ALLOCATABLE.within(if *self == Class.General { GENERAL_REGISTERS } else { VECTOR_REGISTERS })
}

/// Where a value can be had when it is in no register.
pub enum Home {
  /// Its spill slot, once it has been stored there.
  Spilled,
  Undefined,
  /// An `I32` is zero-extended. The upper half of a `Packed` is zero.
  Constant(bits: Int),
  Slot(slot: SlotId, offset: Int32),
  /// The symbol's address, which is either at a `Distance` or in an `AddressSlot`.
  Symbol(symbol: SymbolId, kind: RelocationKind),
  /// The address of these words of `Function.cases`.
  Table(words: Run[Int]),
}

pub enum Extent {
  /// Used only in its own block, or made afresh wherever it is needed.
  Local,
  /// Followed from block to block, by a bit in each block's set of live values.
  Global,
  /// Used in several blocks of a function that has too many such values. Goes through its home.
  Homed,
}

/// What is known of a virtual register.
pub type Life = {
  home: Home;
  /// The sum of the frequencies of the places where allocation stores it.
  spill_cost: Int;
  /// How much the loop being entered uses it.
  weight: Int;
  /// The block that defines it.
  block: Int32;
  bit: Int32;
  /// Its spill slot's offset among the spill slots, or -1.
  slot: Int32;
  /// The value that it becomes, and whose register it would do well to have.
  follows: Virtual;
  /// For liveness: the last block that saw it used, and how many calls that block has after that.
  seen_in: Int32;
  calls_after: Int32;
  class: Class;
  extent: Extent;
  /// Whether it is live across a call that is not cold.
  crosses_call: Bool;
  /// Where allocation has it at the moment.
  register: Register;
  hint: Register;
}

pub fn Life.is_computed(&self) -> Bool { self.home is Home.Spilled }

/// `dies` says of an input that this is its last use, and of a result that it has none.
pub type Operand = { value: Virtual; register: Register; dies: Bool; }

pub fn Virtual.operand(&self) -> Operand {
  Operand{ value: *self, register: NO_REGISTER, dies: false }
}

pub const NO_OPERAND: Operand = Operand{ value: NO_VIRTUAL, register: NO_REGISTER, dies: false };

/// What an instruction's `r/m` operand is. All but the first three are memory, counted from here.
pub enum Area {
  /// The result's register.
  Result,
  /// The value of `base`, read from its home if it gets no register.
  Direct,
  /// The register of `base`.
  Register,
  Pointer,
  Slot(slot: SlotId),
  Symbol(symbol: SymbolId, kind: RelocationKind),
  /// Thread-local data, in the block at `base` or, with no base, at `fs`.
  Thread(symbol: SymbolId),
  /// The system's own data for the thread.
  ThreadBlock,
  /// The arguments on the stack: this function's, and those of a call that it makes.
  Incoming,
  Outgoing,
}

pub type Address = { area: Area; base: Operand; index: Operand; displacement: Int32; scale: UInt8; }

pub fn Address.of(area: Area, displacement: Int) -> Address {
  Address{
    area,
    base: NO_OPERAND,
    index: NO_OPERAND,
    displacement: displacement as Int32,
    scale: 0,
  }
}

pub fn Address.direct(value: Virtual) -> Address {
  Address{ base: value.operand(), ..Address.of(Area.Direct, 0) }
}

pub fn Address.register(value: Virtual) -> Address {
  Address{ base: value.operand(), ..Address.of(Area.Register, 0) }
}

pub fn Address.pointer(base: Virtual, displacement: Int) -> Address {
  Address{ base: base.operand(), ..Address.of(Area.Pointer, displacement) }
}

pub fn Address.plus(&self, offset: Int) -> Address {
  Address{ displacement: self.displacement + offset as Int32, ..*self }
}

pub enum Role {
  /// Reads its inputs, and then writes its result, if any.
  Plain,
  /// The result overwrites a copy of `left`.
  Tied,
  /// The same, but `left` and a direct operand may change places, which negates `flag`.
  Commutative,
  /// The same, and an addition whose flags nobody reads, which `lea` can do with no copy.
  Sum,
  /// Like `Plain`, but the instruction on vectors that its origin calls for.
  Lanes,
  /// Makes no code. The outputs are the function's parameters.
  Entry,
  /// Calls the symbol of its address, or else the last of its inputs.
  Call,
  ConfinedCall,
  /// Its immediate is its place in `Machine.assembly_operands`.
  Assembly,
  // These end a block.
  Jump,
  Branch,
  Switch,
  Return,
  Unreachable,
}

pub type MachineInstruction = {
  result: Operand;
  left: Operand;
  address: Address;
  immediate: Int32;
  constraint: ConstraintId;
  /// The instruction of the IR that this is part of.
  origin: Value;
  /// The moves before this one start where those of the instruction before it end.
  moves_end: Int32;
  role: Role;
  mnemonic: Mnemonic;
  shape: Shape;
  /// Of the operation, in bytes.
  size: UInt8;
  flag: Flag;
}

pub fn MachineInstruction.set_immediate(&mut self, value: Int) {
  self.immediate = value as Int32;
  self.shape = Shape.for_immediate(value);
}

pub fn MachineInstruction.reads_flags(&self) -> Bool {
  self.role == Role.Branch || self.mnemonic is Mnemonic.MoveIf | Mnemonic.SetIf
}

/// A switch with fewer cases is never a jump table.
pub const LEAST_TABLE: Int = 5;

pub fn Role.is_tied(&self) -> Bool { *self is Role.Tied | Role.Commutative | Role.Sum }

pub fn Role.is_call(&self) -> Bool { *self is Role.Call | Role.ConfinedCall }

pub enum Location { Register(register: Register), Home(value: Virtual), Outgoing(offset: Int32) }

/// An operand that must be in one place.
pub type Binding = { value: Virtual; location: Location; dies: Bool; }

/// An instruction's other operands keep clear of every register that is named here.
pub type Constraint = {
  inputs: Run[Binding];
  outputs: Run[Binding];
  /// Includes the registers of the outputs.
  clobbers: RegisterSet;
  /// Includes the registers of the inputs too.
  reserved: RegisterSet;
}

pub enum MoveKind {
  Copy,
  /// Of two registers.
  Swap,
  /// A store that is left out if the value is stored where it is defined.
  Spill,
  /// The store where it is defined, which is made if that is the cheaper way.
  Definition,
}

pub type Move = { kind: MoveKind; value: Virtual; from: Location; to: Location; }

/// There is an argument for each of the target's parameters.
pub type MachineEdge = { target: Int32; arguments: Run[Virtual]; moves: Run[Move]; }

/// Blocks are numbered in the order of their code.
pub type MachineBlock = {
  start: Int32;
  end: Int32;
  edges: Run[MachineEdge];
  /// One that gets no register is passed in its home.
  parameters: Run[Operand];
  /// Moves of one of its edges that are made ahead of its branch, before instruction `early_at`.
  early_moves: Run[Move];
  early_at: Int32;
  /// A guess at how often it runs.
  frequency: Int;
  /// The registers that its instructions, calls apart, must have.
  reserved: RegisterSet;
  predecessor_count: Int32;
  loop_depth: Int32;
  /// The header of the innermost loop that holds it, or -1.
  header: Int32;
  /// For a loop's header: the last block of the loop, and the header of the loop around. Else -1.
  last_of_loop: Int32;
  outer: Int32;
  /// The most values that are live at once, in general and in vector registers.
  pressure: [2]Int32;
  has_call: Bool;
  is_cold: Bool;
}

pub fn MachineBlock.new(loop_depth: Int32, is_cold: Bool) -> MachineBlock {
  MachineBlock{
    start: 0,
    end: 0,
    edges: Run[MachineEdge].empty(),
    parameters: Run[Operand].empty(),
    early_moves: Run[Move].empty(),
    early_at: -1,
    frequency: 0,
    reserved: NO_REGISTERS,
    predecessor_count: 0,
    loop_depth,
    header: -1,
    last_of_loop: -1,
    outer: -1,
    pressure: [0, 0],
    has_call: false,
    is_cold,
  }
}

pub type Machine = {
  lives: Table[Virtual, Life];
  instructions: Vec[MachineInstruction];
  blocks: Vec[MachineBlock];
  edges: Pool[MachineEdge];
  parameters: Pool[Operand];
  arguments: Pool[Virtual];
  constraints: Table[ConstraintId, Constraint];
  bindings: Pool[Binding];
  moves: Pool[Move];
  /// Each use of a value outside the block that defines it, as the using block and the value.
  imports: Vec[(Int32, Virtual)];
  /// The slots that instructions refer to, perhaps more than once.
  slots: Vec[SlotId];
  /// For each `asm` statement, the text of its operands, or why they can have no registers.
  assembly_operands: Vec[Result[Vec[Str], Str]];
  /// Bytes of the frame for the arguments of calls, and for spill slots.
  outgoing_size: Int;
  spill_size: Int;
  /// The registers that the function may change, by its calls too.
  changed: RegisterSet;
  has_call: Bool;
}

pub fn Machine.new() -> Machine {
  Machine{
    lives: Table[Virtual, Life].new(),
    instructions: Vec[MachineInstruction].new(),
    blocks: Vec[MachineBlock].new(),
    edges: Pool[MachineEdge].new(),
    parameters: Pool[Operand].new(),
    arguments: Pool[Virtual].new(),
    constraints: Table[ConstraintId, Constraint].new(),
    bindings: Pool[Binding].new(),
    moves: Pool[Move].new(),
    imports: Vec[(Int32, Virtual)].new(),
    slots: Vec[SlotId].new(),
    assembly_operands: Vec[Result[Vec[Str], Str]].new(),
    outgoing_size: 0,
    spill_size: 0,
    changed: NO_REGISTERS,
    has_call: false,
  }
}

/// Empties it, but for the entries that `NO_VIRTUAL` and `UNCONSTRAINED` name.
pub fn Machine.clear(&mut self) {
  self.lives.clear();
  self.instructions.clear();
  self.blocks.clear();
  self.edges.clear();
  self.parameters.clear();
  self.arguments.clear();
  self.constraints.clear();
  self.bindings.clear();
  self.moves.clear();
  self.imports.clear();
  self.slots.clear();
  self.assembly_operands.clear();
  self.outgoing_size = 0;
  self.spill_size = 0;
  self.changed = NO_REGISTERS;
  self.has_call = false;
  self.add_virtual(Class.General, Home.Undefined, 0);
  let none = Run[Binding].empty();
  self.constraints.add(Constraint{
    inputs: none,
    outputs: none,
    clobbers: NO_REGISTERS,
    reserved: NO_REGISTERS,
  });
}

#[inline]
pub fn Machine.add_virtual(&mut self, class: Class, home: Home, block: Int32) -> Virtual {
  self.lives.add(Life{
    home,
    spill_cost: 0,
    weight: 0,
    block,
    bit: -1,
    slot: -1,
    follows: NO_VIRTUAL,
    seen_in: -1,
    calls_after: 0,
    class,
    extent: Extent.Local,
    crosses_call: false,
    register: NO_REGISTER,
    hint: NO_REGISTER,
  })
}

pub fn Machine.add_spill_slot(&mut self, value: Virtual) {
  let size = self.lives[value].class.size();
  let offset = self.spill_size.next_multiple_of(size);
  self.lives[value].slot = offset as Int32;
  self.spill_size = offset + size;
}

/// Whether the way from one block to another leaves a loop, or the hot code.
pub fn Machine.is_unlikely(&self, from: Int, to: Int) -> Bool {
  let (source, target) = (&self.blocks[from], &self.blocks[to]);
  target.loop_depth < source.loop_depth || target.is_cold && !source.is_cold
}

/// The moves to make just before instruction number `index`.
pub fn Machine.moves_before(&self, index: Int) -> Run[Move] {
  let start = if index == 0 { 0 } else { self.instructions[index - 1].moves_end };
  Run[Move]{ start, count: self.instructions[index].moves_end - start }
}

/// Whether `step` is really made. A value is stored either once, where it is defined, or at each
/// place where it had to leave its register, whichever is expected to happen less often.
pub fn Machine.performs(&self, step: Move) -> Bool {
  if step.kind is MoveKind.Copy | MoveKind.Swap { return true; }
  let life = &self.lives[step.value];
  let is_stored_once = match life.extent {
    Extent.Local => false,
    Extent.Global => life.spill_cost > self.blocks[life.block].frequency,
    Extent.Homed => true,
  };
  is_stored_once == (step.kind == MoveKind.Definition)
}
